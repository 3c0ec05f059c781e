"""Carrying vehicles' losses, jobs and seats over from one design to another."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set

from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.words import listed
from repairs.actions.damage import open_repair, raise_level, worst
from repairs.actions.jobs import close
from repairs.models import Job, JobState
from repairs.rules.model import JobKind
from repairs.rules.tables import Level
from vehicles import events as roster_events
from vehicles.actions.people import enrol
from vehicles.actions.seats import give_up_seats, restore_quality
from vehicles.actions.vehicles import unnamed_crew
from vehicles.models import Loss, Person
from vehicles.queries.condition import Condition
from vehicles.rules.design import DesignSpec, SystemSpec
from vehicles.rules.refit import Place, Placements, places, reseat, same_places, successors
from vehicles.rules.status import stopping


class Unplaced(Refusal):
    """Losses that the new design has no place for, with the vehicles that have each."""

    def __init__(
        self, losses: dict[Place, list[str]], design: DesignSpec, left: Set[Place]
    ) -> None:
        named = listed(f"{at} (lost by {few(names)})" for at, names in losses.items() if at in left)
        message = f"{design.name} would have no place for {named}. Place or drop each loss."
        super().__init__(message, "placements")
        self.losses, self.design = losses, design


def few(names: Sequence[str]) -> str:
    return listed(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3:,} more"])


def unplaced(fleet: Sequence[Condition], new: DesignSpec) -> dict[Place, list[str]]:
    """The losses of these vehicles, all of one design, that match nothing in the new one."""
    found = defaultdict(list)
    same = same_places(fleet[0].design, new) if fleet else {}
    for condition in fleet:
        for lost in sorted(condition.lost - same.keys()):
            if not condition.vehicle.removed:
                found[Place(*lost)].append(condition.vehicle.name)
    return dict(found)


def routes(
    fleet: Sequence[Condition], new: DesignSpec, placements: Placements | None
) -> dict[Place, Place]:
    """Where each old function's losses go. Those of a function that is not here are dropped."""
    placements, wanting = placements or {}, unplaced(fleet, new)
    if left := {place for place in wanting if place not in placements}:
        raise Unplaced(wanting, new, left)
    chosen = {place: Place(*to) for place in wanting if (to := placements[place])}
    if unknown := set(chosen.values()) - set(places(new)):
        raise Refusal(f"{new.name} has no {listed(map(str, sorted(unknown)))}.", "placements")
    return (same_places(fleet[0].design, new) if fleet else {}) | chosen


class Refit:
    """Brings vehicles of the old design into line with the new, whose systems are saved."""

    def __init__(
        self, change: Change, old: DesignSpec, new: DesignSpec, routes: dict[Place, Place]
    ) -> None:
        self.change, self.new, self.routes = change, new, routes
        self.same = same_places(old, new)
        self.next_of = successors(old, new)
        self.old_names = {system.id: system.name for system in old.systems}
        self.named = {system.name: system for system in new.systems}

    def run(self, fleet: Sequence[Condition]) -> None:
        jobs = defaultdict(list)
        vehicles = {condition.vehicle.pk: condition.vehicle for condition in fleet}
        open_jobs = Job.objects.filter(vehicle_id__in=vehicles, state=JobState.OPEN)
        for job in open_jobs.order_by("number"):
            job.vehicle = vehicles[job.vehicle_id]
            jobs[job.vehicle_id].append(job)
        crew, unworked = [], []
        for condition in fleet:
            vacant = Counter(person.role for person in unnamed_crew(condition))
            went, placed = self._losses(condition)
            condition.design = self.new
            unworked += self._jobs(condition, jobs[condition.vehicle.pk], went, placed)
            crew += self._seats(condition, vacant)
        self.change.save_all(loss for condition in fleet for loss in condition.losses)
        self.change.save_all(job for own in jobs.values() for job in own)
        self.change.save_all(p for condition in fleet for p in condition.people if p.pk)
        if crew:
            enrol(self.change, crew)
        for condition, system in unworked:
            open_repair(self.change, condition, system)
        for condition in fleet:
            restore_quality(self.change, condition, condition.vehicle.quality_drop)

    def _losses(self, condition: Condition) -> tuple[dict[Place, Loss], list[Loss]]:
        """Returns the loss that each old one now is, and those that the GM placed."""
        went: dict[Place, Loss] = {}
        kept: dict[Place, Loss] = {}
        placed, dropped = [], []
        for loss in sorted(condition.losses, key=lambda loss: loss.pk):
            was = Place(self.old_names[loss.system_id], loss.function)
            now = self.routes.get(was)
            if was not in self.same and not condition.vehicle.removed:
                told = {"vehicle": condition.vehicle, "was": str(was), "to": now and str(now)}
                self.change.log(roster_events.LOSS_PLACED, **told)
            if now is None or kept.setdefault(now, loss) is not loss:
                dropped.append(loss)
            if now:
                stays = went[was] = kept[now]
                stays.system_id, stays.function = self.named[now.system].id, now.function
                stays.level = worst([Level(stays.level), Level(loss.level)]).value
                stays.rigged &= loss.rigged
                placed += [] if was in self.same else [stays]
        self.change.delete_all(dropped)
        condition.losses = list(kept.values())
        return went, placed

    def _jobs(
        self, condition: Condition, jobs: list[Job], went: dict[Place, Loss], placed: list[Loss]
    ) -> list[tuple[Condition, SystemSpec]]:
        """Each job follows its losses, with its progress. Returns the systems that need a job."""
        kept: dict[tuple[str, int, str], Job] = {}
        # Where two jobs would become one, the system's own is the one that stays.
        for job in sorted(jobs, key=lambda job: job.system_id not in self.next_of):
            system, function = self._destination(condition, job, went)
            if system and kept.setdefault((job.kind, system.id, function), job) is job:
                _point(job, condition, system, function)
            else:
                close(self.change, [job])
        unworked = []
        for system in self.new.systems:
            if not (arrived := [loss for loss in placed if loss.system_id == system.id]):
                continue
            if repair := kept.get((JobKind.REPAIR, system.id, "")):
                repair.sources = sorted({*repair.sources, *(loss.source for loss in arrived)})
                raise_level(self.change, repair, worst([Level(x.level) for x in arrived]))
            elif not (condition.vehicle.fate or condition.vehicle.removed):
                unworked.append((condition, system))
        return unworked

    def _destination(
        self, condition: Condition, job: Job, went: dict[Place, Loss]
    ) -> tuple[SystemSpec | None, str]:
        """The system that a job is now on, and a jury-rig's function."""
        name, successor = self.old_names[job.system_id], self.next_of.get(job.system_id)
        if job.kind == JobKind.STRIP:
            return (None if successor and condition.losses_of(successor) else successor), ""
        if job.kind == JobKind.RIG:
            loss = went.get(Place(name, job.function))
            if loss is None or loss.rigged:
                return None, ""
            return condition.system(loss.system_id), loss.function
        own = [condition.system(loss.system_id) for was, loss in went.items() if was.system == name]
        return (successor if successor in own else next(iter(own), None)), ""

    def _seats(self, condition: Condition, vacant: Counter[str]) -> list[Person]:
        """Named people are seated first. Returns unnamed crew for the seats that are new."""
        vehicle, people = condition.vehicle, condition.seated
        given = reseat(
            self.new.seating,
            [{p.pk: self._wish(p) for p in people if p.unnamed == un} for un in (False, True)],
        )
        condition.people = [person for person in people if person.pk in given]
        for person in condition.people:
            person.system_id, person.role = given[person.pk].system.id, given[person.pk].role
        standing = [person for person in people if person.pk not in given]
        for person in standing:
            if not person.unnamed:
                self.change.log(roster_events.UNSEATED, person=person, vehicle=vehicle)
        give_up_seats(self.change, standing)

        crew = []
        for person in [] if vehicle.fate or vehicle.removed else unnamed_crew(condition):
            vacant[person.role] -= 1  # a seat that a death left empty stays so
            crew += [person] if vacant[person.role] < 0 else []
        condition.people += crew
        return crew

    def _wish(self, person: Person) -> tuple[int, str]:
        successor = self.next_of.get(person.system_id or 0)
        return successor.id if successor else 0, person.role


def _point(job: Job, condition: Condition, system: SystemSpec, function: str) -> None:
    if job.system_id != system.id and job.reserved.keys() - {"spares"}:
        job.reserved = {}  # they fit the old system
    job.system_id, job.system_name, job.function = system.id, system.name, function
    if job.kind == JobKind.RIG:
        job.moves = function in stopping(system, condition.lost, "move")
    elif job.kind == JobKind.REPAIR:
        job.moves = bool(stopping(system, condition.lost - condition.rigged, "move"))
