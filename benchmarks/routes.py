"""Every address of the site, and what to send to each. The test of rights walks these too."""

import datetime
import re
from collections.abc import Iterable, Iterator
from typing import Any

from django.urls import URLPattern, URLResolver, get_resolver
from django.utils import timezone

from campaign.models import Entry, Invitation, Member
from combat import events
from combat.models import Battle, Combatant, Question, Weapon
from motorpool.models import Webhook
from repairs.models import GameSession, Job, JobState, Order, Stock
from vehicles.models import Design, Loss, Person, SecretLink, System, Vehicle

WEBHOOKS = "http://127.0.0.1"  # only ever saved, in a transaction that is rolled back
CAMPAIGN = "campaigns/<int:campaign_id>/"


def routes(
    patterns: Iterable[URLPattern | URLResolver] | None = None, prefix: str = ""
) -> Iterator[str]:
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern)


def short(route: str) -> str:
    """ "api/v1/C/jobs/#/hold/"."""
    return route.replace(CAMPAIGN, "C/").replace("<int:pk>", "#")


class Rows:
    """One row of each kind in a campaign, to stand for the ids in addresses."""

    def __init__(self, gm: Member) -> None:
        self.campaign = campaign = gm.campaign
        campaign.refresh_from_db()
        here = {"campaign": campaign}
        vehicle = Vehicle.objects.filter(**here).earliest("id")
        job = Job.objects.filter(state=JobState.OPEN, vehicle=vehicle).earliest("id")
        hits = Entry.objects.filter(events__kind__in=[events.ROUND.key, events.STRIKE.key], **here)
        self.by_step: dict[str, Any] = {
            "vehicles": vehicle,
            "designs": vehicle.design,
            "systems": job.system,
            "sides": vehicle.side,
            "jobs": job,
            "losses": Loss.objects.filter(vehicle=vehicle).earliest("id"),
            "people": Person.objects.filter(vehicle=vehicle).earliest("id"),
            "log": hits.filter(events__vehicle_id=vehicle.pk).latest("id"),
            "members": Member.objects.filter(role="player", **here).earliest("id"),
            "questions": Question.objects.filter(answer="", kind="harm", **here).earliest("id"),
            "sessions": GameSession.objects.filter(**here).latest("id"),
            "battles": Battle.objects.filter(**here).latest("id"),
        }
        lots: dict[str, Any] = {"weapons": Weapon, "stock": Stock, "orders": Order}
        for step, model in (
            lots | {"invitations": Invitation, "links": SecretLink, "webhooks": Webhook}
        ).items():
            self.by_step[step] = model.objects.filter(**here).earliest("id")
        fighting = Combatant.objects.filter(**here).values("vehicle")
        self.spare = Vehicle.objects.filter(**here).exclude(pk__in=fighting).latest("id")
        self.technician = Person.objects.filter(repair_skill__gte=0, **here).earliest("id")
        self.whole = System.objects.filter(design=vehicle.design).exclude(
            pk__in=Loss.objects.filter(vehicle=vehicle).values("system")
        )[0]

    def address(self, route: str) -> str | None:
        """None for an address that needs more than a campaign's ids."""
        address = route
        for pattern, value in self._fixed.items():
            address = address.replace(pattern, str(value))
        address = re.sub(r"(\w+)/<int:pk>", self._with_id, address)
        return None if re.search(r"[<^(]", address) else f"/{address}"

    @property
    def _fixed(self) -> dict[str, object]:
        library = Design.library().filter(ruleset=self.campaign.ruleset).earliest("id")
        shared = f"shared/{self.by_step['links'].secret}/"
        return {
            "<int:campaign_id>": self.campaign.pk,
            "library/designs/<int:pk>": f"library/designs/{library.pk}",
            "shared/<slug:secret>/<int:pk>": f"{shared}{self.by_step['vehicles'].pk}",
            "shared/<slug:secret>/": shared,
            "<slug:code>": self.by_step["invitations"].code,
            "library/spreadsheets/<slug:kind>": f"library/spreadsheets/{library.ruleset}",
            "spreadsheets/<slug:kind>": "spreadsheets/vehicles",
            "<slug:extension>": "csv",
            "tables/<slug:key>": "tables/jobs",
        }

    def _with_id(self, match: re.Match[str]) -> str:
        row = self.by_step.get(match[1])
        return f"{match[1]}/{row.pk}" if row else match[0]

    @property
    def shot(self) -> dict[str, Any]:
        if self.campaign.flying_lead:
            return {"ap": 1, "precision": 1}
        return {"projectile": "heat", "pen": 500}

    def query(self, route: str) -> dict[str, Any]:
        if route.endswith("odds/"):
            return self.shot
        return self.body("advance/") if route.endswith("advance/preview/") else {}

    def body(self, action: str) -> dict[str, Any]:
        """What a GM might send to an action, by its route within the campaign."""
        vehicle: Vehicle = self.by_step["vehicles"]
        system, design = self.whole, vehicle.design_id
        next_week = str(timezone.localdate() + datetime.timedelta(7))
        bodies: dict[str, dict[str, Any]] = {
            "advance/": {"from_date": str(self.campaign.date), "days": 7},
            "battles/new/": {"vehicles": [self.spare.pk]},
            "battles/#/join/": {"vehicles": [self.spare.pk]},
            "links/new/": {"vehicle": vehicle.pk},
            "sides/#/webhook/": {"address": f"{WEBHOOKS}/api/webhooks/1/token"},
            "vehicles/#/seats/": {"name": "Recruit"},
            "battles/#/edit/": {"name": "Renamed"},
            "clock/start/": {"pace": 1},
            "delete/": {"name": self.campaign.name},
            "edit/": {
                "name": "Renamed",
                "facility": "depot",
                "rolls_at_table": True,
                "use_parts": False,
            },
            "invitations/new/": {"role": "player"},
            "jobs/#/hours/": {"technician": self.technician.pk, "hours": 4},
            "jobs/#/level/": {"level": "MIN"},
            "jobs/#/pin/": {"technician": self.technician.pk},
            "jobs/#/hold/": {"held": True},
            "log/#/hide/": {"hidden": True},
            "log/#/undo/": {"up_to": 2**53},
            "losses/#/verdict/": {"note": "It pulls to the left."},
            "members/#/edit/": {"role": "gm", "side": vehicle.side_id},
            "orders/new/": {"part": "spares", "quantity": 2},
            "people/#/aboard/": {"aboard": False},
            "people/#/edit/": {"name": "Renamed", "hours": 8, "side": vehicle.side_id},
            "people/#/health/": {"health": "wounded", "days": 5},
            "people/new/": {"name": "Recruit", "repair_skill": 2},
            "questions/#/answer/": {"outcome": "wounded", "days": 5},
            "sessions/#/close/": {"days": 7, "next_session": next_week},
            "sessions/#/edit/": {"notes": "A close thing."},
            "sides/#/edit/": {"name": "Renamed"},
            "sides/new/": {"name": "Neutrals"},
            "stock/set/": {"part": "spares", "quantity": 1},
            "vehicles/#/activate/": {"actions": 2},
            "vehicles/#/copy/": {"name": "Copy"},
            "vehicles/#/design/": {"design": design},
            "vehicles/#/edit/": {"name": "Renamed", "side": vehicle.side_id},
            "vehicles/#/fate/": {"fate": "wreck"},
            "vehicles/#/hits/": self.shot,
            "vehicles/#/losses/": {
                "functions": [f"{system.name}: {system.functions[0][0]}"],
                "level": "MAJ",
            },
            "vehicles/#/state/": {"shock": "stunned"},
            "vehicles/#/strip/": {"system": system.name},
            "vehicles/new/": {"name": "Newcomer", "design": design},
            "weapons/new/": {"name": "Cannon"}
            | ({"ap": 3} if self.campaign.flying_lead else self.shot),
        }
        return bodies.get(short(action), {})
