from campaign.log.kinds import Data, EventKind, Topic
from campaign.words import listed


def _edited(data: Data) -> str:
    return f"{data['what']}: {listed(data['fields'])} changed."


CREATED = EventKind("campaign_created", Topic.CAMPAIGN, "{name} begins.")
EDITED = EventKind("edited", Topic.ROSTER, _edited)
SETTINGS_EDITED = EventKind("settings_edited", Topic.CAMPAIGN, _edited, gm_only=True)
SECRET_EDITED = EventKind("secret_edited", Topic.ROSTER, _edited, gm_only=True)
RENAMED = EventKind("renamed", Topic.ROSTER, "{was} is now called {what}.")
SIDE_ADDED = EventKind("side_added", Topic.CAMPAIGN, "New side: {side}.")
UNDONE = EventKind("undone", Topic.CAMPAIGN, "Undone: {what}", gm_only=True)
ENTRY_HIDDEN = EventKind(
    "entry_hidden", Topic.CAMPAIGN, "Hidden from players: {what}", gm_only=True
)
ENTRY_SHOWN = EventKind("entry_shown", Topic.CAMPAIGN, "Shown to players: {what}", gm_only=True)
CLOCK_STOPPED = EventKind("clock_stopped", Topic.TIME, "The clock stopped. {why}")
