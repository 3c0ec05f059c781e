"""A design, keyed in on one page. The same forms serve a campaign and the library."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from typing import Any, cast

from django import forms
from django.http import QueryDict

from campaign import limits
from campaign.errors import Refusal
from campaign.forms.fields import NameField
from campaign.forms.grid import Column, Fault, GridField, cell_error, faults
from vehicles.models.design import ROLES, SHAPES
from vehicles.rules import notation
from vehicles.rules.checks import problems
from vehicles.rules.design import FLYING_LEAD, DesignSpec, Kind, SystemSpec, flying_lead_systems
from vehicles.rules.notation import read_whole

_ID = Column("id", read=read_whole, empty=0)
AREA = [
    _ID,
    Column("name", "System", hint="Add a system"),
    Column("hit_range", "Hit range", notation.read_range, lambda ends: notation.write_range(*ends)),
    Column("pf", "PF", notation.read_number, notation.write_number),
    Column("damage_number", "Damage Number", read_whole, notation.write_signed),
    Column("target_size", "ALM", read_whole, empty=None),
    Column("seats", "Seats", read_whole, empty=0),
    Column("occupants", "Seats for", empty="", choices=dict(ROLES)),
    Column("functions", "Functions", notation.read_functions, notation.write_functions),
]
WEAPON = [
    _ID,
    Column("name", "Weapon", hint="Add a weapon"),
    Column("ap", "AP", read_whole, notation.write_signed),
]
RULE = [_ID, Column("name", "Special rule", hint="Add a special rule")]

UNTIL_CHANGED, STAND_IN, REAL = "until_changed", "stand_in", "real"
MARKS = {
    UNTIL_CHANGED: "Stand-in, until I change one",
    STAND_IN: "Stand-in",
    REAL: "The book's, or my own",
}


class Written(forms.CharField):
    """A field in the book's notation."""

    def __init__(
        self, label: str, read: Callable[[str], Any], empty: Any = None, **options: Any
    ) -> None:
        missing = {"required": f"Fill in {label}."}
        super().__init__(label=label, empty_value=None, error_messages=missing, **options)
        self.read, self.empty = read, empty

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        try:
            return self.empty if text is None else self.read(text)
        except notation.Unreadable as error:
            raise forms.ValidationError(f"{self.label}: {error}") from error


def area_row(system: SystemSpec) -> dict[str, Any]:
    return system._asdict() | {"hit_range": (system.low, system.high)}


def area(row: Mapping[str, Any]) -> SystemSpec:
    """From the cells of `AREA`. Any that are missing are left at their defaults."""
    low, high = row.get("hit_range", (0, -1))  # no roll hits it
    cells = {"name": "", "functions": ()} | {k: v for k, v in row.items() if k != "hit_range"}
    return SystemSpec(**cast(Any, cells), low=low, high=high)


def fittings(weapons: list[dict[str, Any]], rules: list[dict[str, Any]]) -> tuple[SystemSpec, ...]:
    """A Flying Lead design's systems, from the cells of `WEAPON` and `RULE`."""
    systems = flying_lead_systems(
        [(row.get("name", ""), row.get("ap", 0)) for row in weapons],
        [row.get("name", "") for row in rules],
    )
    ids = [0, 0, *(row.get("id", 0) for row in (*weapons, *rules))]  # the hull and mobility first
    return tuple(system._replace(id=pk) for system, pk in zip(systems, ids, strict=True))


def same_figures(one: DesignSpec, other: DesignSpec) -> bool:
    def figures(design: DesignSpec) -> object:
        systems = [s._replace(id=0, name="", functions=()) for s in design.systems]
        functions = [s.functions for s in design.of_kind(Kind.AREA)]
        about = ("target_size", "armour", "quality", "crew", "passengers")
        return systems, functions, [getattr(design, name) for name in about]

    return figures(one) == figures(other)


class DesignForm(forms.Form):
    """`old` is the design being edited, if it is not new."""

    initial: dict[str, Any]
    use_required_attribute = False
    figures: tuple[str, ...]

    name = NameField(error_messages={"required": "Give the design a name."})
    shape = forms.ChoiceField(
        label="Drawn as", choices=[("", "Whatever suits it"), *SHAPES], required=False
    )
    source = NameField(required=False)
    page = forms.CharField(max_length=20, required=False)
    marked = forms.ChoiceField(label="Its figures are", choices=MARKS.items(), required=False)

    def __init__(self, ruleset: str, old: DesignSpec | None, data: QueryDict | None) -> None:
        super().__init__(data, label_suffix="")
        self.ruleset, self.old = ruleset, old
        self.fields["name"].widget.attrs["autofocus"] = not (old or data)
        if not (old and old.stand_in):
            # Only what is offered: a page opened while it was a stand-in can still be saved.
            offered = [(key, MARKS[key]) for key in (REAL, STAND_IN)]
            self.fields["marked"].widget.choices = offered
        if old:
            about = ("name", "shape", "source", "page", *self.figures)
            self.initial |= {name: getattr(old, name) for name in about} | self.as_typed(old)

    def as_typed(self, design: DesignSpec) -> dict[str, Any]:
        raise NotImplementedError

    def typed_systems(self) -> tuple[SystemSpec, ...]:
        raise NotImplementedError

    @property
    def head(self) -> list[forms.BoundField]:
        return [self[name] for name in ("name", *self.figures, "shape", "source", "page", "marked")]

    def grid(self, name: str) -> GridField:
        return cast(GridField, self.fields[name])

    def rows(self, name: str) -> list[dict[str, Any]]:
        return [row for row, _ in self.grid(name).read(self[name].value() or [])]

    @cached_property
    def spec(self) -> DesignSpec:
        """The design as typed. Until the form is valid, as much of it as can be read."""
        blank = DesignSpec("", self.ruleset, ())
        if not self.is_bound:
            return self.old or replace(blank, systems=self.typed_systems())
        assert self.errors is not None  # cleans the fields
        data = self.cleaned_data
        about = ("name", "shape", "source", "page", *self.figures)
        given = {name: data[name] for name in about if data.get(name) is not None}
        design = replace(blank, systems=self.typed_systems(), **given)
        untouched = bool(self.old and self.old.stand_in and same_figures(self.old, design))
        marked = data.get("marked") or UNTIL_CHANGED
        return replace(design, stand_in=marked == STAND_IN or (marked != REAL and untouched))

    def clean(self) -> None:
        unread = set(self.errors)
        if unread - {"name"}:
            return
        for problem in problems(self.spec):
            if problem.system is not None:
                self.add_error(
                    "systems", cell_error(problem.message, problem.system, problem.field)
                )
            elif problem.field not in unread:
                self.refuse(Refusal(problem.message, problem.field))

    def refuse(self, refusal: Refusal) -> None:
        self.add_error(refusal.field if refusal.field in self.fields else None, refusal.message)

    @property
    def faults(self) -> list[Fault]:
        return faults(self)

    @property
    def version(self) -> str:
        return sha256(repr(self.old).encode()).hexdigest()[:16]

    def refuse_if_stale(self) -> None:
        """The page is then drawn with the new version, so saving again goes through."""
        if self.data.get("seen", "") not in ("", self.version):
            raise Refusal(
                "This design was changed after you opened it. Save again to replace those changes."
            )


class LivingSteelDesign(DesignForm):
    figures = ("target_size",)

    target_size = Written("Target Size ALM", read_whole, required=False)
    systems = GridField(AREA, "areas", limits.SYSTEMS)

    def as_typed(self, design: DesignSpec) -> dict[str, Any]:
        return {"systems": self.grid("systems").typed(map(area_row, design.systems))}

    def typed_systems(self) -> tuple[SystemSpec, ...]:
        return tuple(map(area, self.rows("systems")))


class FlyingLeadDesign(DesignForm):
    figures = ("armour", "quality", "crew", "passengers")

    armour = Written("Armour", read_whole)
    quality = Written("Quality", notation.read_quality, initial="4+")
    crew = Written("Crew", read_whole)
    passengers = Written("Passengers", read_whole, required=False)
    weapons = GridField(WEAPON, "weapons", limits.SYSTEMS)
    special_rules = GridField(RULE, "rules", limits.SYSTEMS)

    def as_typed(self, design: DesignSpec) -> dict[str, Any]:
        kinds = {"weapons": Kind.WEAPON, "special_rules": Kind.RULE}
        return {"quality": f"{design.quality}+"} | {
            name: self.grid(name).typed(system._asdict() for system in design.of_kind(kind))
            for name, kind in kinds.items()
        }

    def typed_systems(self) -> tuple[SystemSpec, ...]:
        return fittings(self.rows("weapons"), self.rows("special_rules"))


def design_form(ruleset: str, old: DesignSpec | None, data: QueryDict | None) -> DesignForm:
    return (FlyingLeadDesign if ruleset == FLYING_LEAD else LivingSteelDesign)(ruleset, old, data)
