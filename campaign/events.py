from campaign.log.kinds import Data, EventKind, Topic
from campaign.words import listed


def _edited(data: Data) -> str:
    return f"{data['what']}: changed {listed(data['fields'])}."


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
CLOCK_STOPPED = EventKind(
    "clock_stopped", Topic.TIME, lambda data: f"The clock stopped. {data['why']}".strip()
)

INVITED = EventKind("invited", Topic.CAMPAIGN, "An invitation is made for {whom}.", gm_only=True)
INVITATION_WITHDRAWN = EventKind(
    "invitation_withdrawn", Topic.CAMPAIGN, "The invitation for {whom} is withdrawn.", gm_only=True
)
PLAYER_JOINED = EventKind("player_joined", Topic.CAMPAIGN, "{member} joins {side}.")
PLAYER_PLACED = EventKind("player_placed", Topic.CAMPAIGN, "{member} is now a player on {side}.")
GM_APPOINTED = EventKind("gm_appointed", Topic.CAMPAIGN, "{member} is now a co-GM.")
HANDED_ON = EventKind("handed_on", Topic.CAMPAIGN, "{member} now owns the campaign.")
MEMBER_LEFT = EventKind("member_left", Topic.CAMPAIGN, "{member} leaves the campaign.")
MEMBER_REMOVED = EventKind("member_removed", Topic.CAMPAIGN, "{member} is no longer a member.")
