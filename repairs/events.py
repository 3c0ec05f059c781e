from campaign.log.kinds import Data, EventKind, Topic, day
from campaign.words import count, listed, signed, typed_mark
from repairs.rules.model import Wait
from repairs.rules.tables import Part


def part_words(part: str, quantity: int, system: str = "", design: str = "") -> str:
    if part == Part.SPARES:
        return count(quantity, "spare")
    fits = f" for {design}" if design else ""
    if part == Part.CRITICAL:
        return f"{count(quantity, f'critical {system} part')}{fits}"
    return f"{quantity} × replacement {system}{fits}"


def _parts(data: Data) -> str:
    return part_words(
        data["part"], data["quantity"], data.get("system", ""), data.get("design", "")
    )


def _functions(data: Data) -> str:
    """A Flying Lead system has one function, of the same name."""
    functions = listed(data["functions"])
    return functions if functions == data["system"] else f"{functions} ({data['system']})"


def _lost(data: Data) -> str:
    disabled = " The whole system is disabled." if data["disabled"] else ""
    return f"{data['vehicle']} loses {_functions(data)}.{disabled}"


def _job(data: Data) -> str:
    return f"{data['vehicle']}, {data['system']}"


def _rolled(data: Data) -> str:
    who = data.get("person", "The workshop")
    if data["roll"] <= data["target"]:
        return f"{who} passes the Success Roll on {_job(data)}."
    ruined = ", and ruins the parts" if data["ruined"] else ""
    again = count(data["hours_left"], "hour")
    return f"{who} fails the Success Roll on {_job(data)}{ruined}. It needs {again} more."


def _roll_working(data: Data) -> list[str]:
    return [
        f"3d6 ({data['roll']}{typed_mark(data['typed'])}) against {data['odds']} base odds "
        f"{signed(data['skill'])} skill {signed(data['facility'])} facility = {data['target']}"
    ]


BLOCKS = {
    Wait.NO_TECHNICIAN: "there is no technician fit to work",
    Wait.PINNED_UNFIT: "its pinned technician cannot work",
    Wait.PARTS_MISSING: "its parts are neither in stock nor on order",
}

FATES = {"": "is back in service", "wreck": "is a wreck", "gone": "is gone"}

LOST = EventKind("lost", Topic.DAMAGE, _lost, tone="bad")
CLEARED = EventKind(
    "cleared", Topic.DAMAGE, lambda d: f"{d['vehicle']} has {_functions(d)} back.", tone="good"
)
UNRIGGED = EventKind(
    "unrigged", Topic.DAMAGE, lambda d: f"{d['vehicle']}: the jury-rig on {_functions(d)} fails."
)
VERDICT = EventKind("verdict", Topic.DAMAGE, "{vehicle}: the GM's verdict on {function}.")
FATE = EventKind("fate", Topic.DAMAGE, lambda d: f"{d['vehicle']} {FATES[d['fate']]}.")

JOB_OPENED = EventKind(
    "job_opened",
    Topic.REPAIRS,
    lambda d: f"Job opened on {_job(d)}: {d['level']}, {count(d['hours'], 'hour')}.",
    tone="work",
)
JOB_RESTARTED = EventKind(
    "job_restarted",
    Topic.REPAIRS,
    lambda d: f"The job on {_job(d)} starts again as {d['level']}: {count(d['hours'], 'hour')}.",
    tone="work",
)
JOB_CANCELLED = EventKind("job_cancelled", Topic.REPAIRS, "Job closed: {vehicle}, {system}.")
JOB_HELD = EventKind("job_held", Topic.REPAIRS, "Job on hold: {vehicle}, {system}.")
JOB_RESUMED = EventKind("job_resumed", Topic.REPAIRS, "Job off hold: {vehicle}, {system}.")
JOB_MOVED = EventKind("job_moved", Topic.REPAIRS, "Priority changed: {vehicle}, {system}.")
PINNED = EventKind("pinned", Topic.REPAIRS, "{person} is pinned to {vehicle}, {system}.")
UNPINNED = EventKind("unpinned", Topic.REPAIRS, "Any technician may take {vehicle}, {system}.")
WORKED = EventKind(
    "worked",
    Topic.REPAIRS,
    lambda d: f"{d['person']} puts {count(d['hours'], 'hour')} into {_job(d)}.",
)
DECREED = EventKind("decreed", Topic.REPAIRS, "The GM finishes the job on {vehicle}, {system}.")
ROLL_PASSED = EventKind("roll_passed", Topic.REPAIRS, _rolled, _roll_working)
ROLL_FAILED = EventKind("roll_failed", Topic.REPAIRS, _rolled, _roll_working, tone="warn")
ROLL_WANTED = EventKind(
    "roll_wanted", Topic.REPAIRS, "{vehicle}, {system} waits for its Success Roll.", tone="warn"
)
BLOCKED = EventKind(
    "blocked", Topic.REPAIRS, lambda d: f"{_job(d)} is blocked: {BLOCKS[d['wait']]}.", tone="warn"
)
REPAIRED = EventKind(
    "repaired", Topic.REPAIRS, lambda d: f"{d['vehicle']}: {_functions(d)} repaired.", tone="good"
)
RIGGED = EventKind(
    "rigged", Topic.REPAIRS, lambda d: f"{d['vehicle']}: {_functions(d)} jury-rigged.", tone="good"
)
STRIPPED = EventKind("stripped", Topic.PARTS, "{system} is stripped from {vehicle}, for stock.")

ORDERED = EventKind(
    "ordered", Topic.PARTS, lambda d: f"Ordered: {_parts(d)}, due {day(d['arrives'])}."
)
ARRIVED = EventKind("arrived", Topic.PARTS, lambda d: f"Arrived: {_parts(d)}.", tone="good")
ORDER_CANCELLED = EventKind("order_cancelled", Topic.PARTS, lambda d: f"Cancelled: {_parts(d)}.")
STOCKED = EventKind("stocked", Topic.PARTS, lambda d: f"Now in stock: {_parts(d)}.")

IMPORTED = EventKind("imported", Topic.ROSTER, "Imported {file}: {summary}.", gm_only=True)
VEHICLE_REMOVED = EventKind("vehicle_removed", Topic.ROSTER, "{vehicle} leaves the roster.")
PERSON_REMOVED = EventKind("person_removed", Topic.ROSTER, "{person} leaves the roster.")
CAPTURED = EventKind("captured", Topic.ROSTER, "{vehicle} is captured.", tone="bad")
HANDED_OVER = EventKind("handed_over", Topic.ROSTER, "{vehicle} leaves its side.")
NOTES_KEPT = EventKind(
    "notes_kept", Topic.ROSTER, "The old side's notes on {what}: {notes}", gm_only=True
)
CHANGED_SIDE = EventKind("changed_side", Topic.ROSTER, "{what} now belongs to {to}.")
AWAY = EventKind(
    "away", Topic.ROSTER, lambda d: f"{d['vehicle']} is {'away' if d['away'] else 'back'}."
)

ADVANCED = EventKind(
    "advanced",
    Topic.TIME,
    lambda d: f"{count(d['days'], 'day passes', 'days pass')}, to {day(d['to'])}.",
)
# For GMs: it may be about a hidden vehicle, or another side's workshop.
CUT_SHORT = EventKind("cut_short", Topic.TIME, "{why}", tone="warn", gm_only=True)
CLOCK_STARTED = EventKind(
    "clock_started",
    Topic.TIME,
    lambda d: f"The clock starts, and runs until {day(d['until'])}.",
    lambda d: [f"{count(round(d['pace'], 2), 'game day')} for each real day"],
)
SESSION_OPENED = EventKind("session_opened", Topic.TIME, "Game session {number} opens.")
SESSION_CLOSED = EventKind("session_closed", Topic.TIME, "Game session {number} closes.")
