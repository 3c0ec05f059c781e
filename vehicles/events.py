from campaign.log.kinds import Data, EventKind, Topic, day
from campaign.words import count


def _added(data: Data) -> str:
    design = "" if data["vehicle"].startswith(data["type"]) else f" ({data['type']})"
    return f"{data['vehicle']}{design} joins the roster."


def _wounded(data: Data) -> str:
    days = count(data["days"], "day")
    return f"{data['person']} is wounded for {days}, until {day(data['back_on'])}."


def _aboard(data: Data) -> str:
    return f"{data['person']} {'boards' if data['aboard'] else 'gets out of'} {data['vehicle']}."


def _killed(data: Data) -> str:
    where = f" in {data['vehicle']}" if "vehicle" in data else ""
    return f"{data['person']} is killed{where}."


def _design_changed(data: Data) -> str:
    renamed = f", and is now called {data['design']}" if data["design"] != data["was"] else ""
    return f"The design {data['was']} is changed{renamed}."


def _loss_placed(data: Data) -> str:
    fate = f"now counts as {data['to']}" if data["to"] else "is dropped"
    return f"{data['vehicle']}: the loss of {data['was']} {fate}."


DESIGN_CHANGED = EventKind("design_changed", Topic.CAMPAIGN, _design_changed, gm_only=True)
DESIGN_REMOVED = EventKind(
    "design_removed", Topic.CAMPAIGN, "Design removed: {design}.", gm_only=True
)
DESIGN_SWAPPED = EventKind(
    "design_swapped", Topic.ROSTER, "{vehicle} changes design, from {was} to {type}."
)
LOSS_PLACED = EventKind("loss_placed", Topic.DAMAGE, _loss_placed)
DESIGN_ADDED = EventKind("design_added", Topic.CAMPAIGN, "New design: {design}.", gm_only=True)
VEHICLE_ADDED = EventKind("vehicle_added", Topic.ROSTER, _added)
CREWED = EventKind("crewed", Topic.ROSTER, "Unnamed crew fill the empty seats of {vehicle}.")
PERSON_ADDED = EventKind("person_added", Topic.ROSTER, "{person} joins the roster.")
SEATED = EventKind("seated", Topic.ROSTER, "{person} takes a seat in {vehicle}, as {role}.")
UNSEATED = EventKind("unseated", Topic.ROSTER, "{person} gives up their seat in {vehicle}.")
BOARDED = EventKind("boarded", Topic.ROSTER, _aboard)
QUALITY = EventKind("quality", Topic.CASUALTIES, "{vehicle} is now Quality {quality}+.")
WOUNDED = EventKind("wounded", Topic.CASUALTIES, _wounded, tone="warn")
KILLED = EventKind("killed", Topic.CASUALTIES, _killed, tone="bad")
RECOVERED = EventKind("recovered", Topic.CASUALTIES, "{person} is fit again.", tone="good")
LINK_MADE = EventKind("link_made", Topic.CAMPAIGN, "A secret link is made to {what}.", gm_only=True)
LINK_REVOKED = EventKind(
    "link_revoked", Topic.CAMPAIGN, "The secret link to {what} is revoked.", gm_only=True
)
REVIVED = EventKind("revived", Topic.CASUALTIES, "{person} is alive after all.", tone="good")
