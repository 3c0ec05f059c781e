"""The schema, and schemathesis against it. FUZZ_EXAMPLES and FUZZ_SEED make a longer run."""

import os

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from django.db import connection, transaction
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from campaign.api.access import Throttle
from combat.forms.shot import FLYING_LEAD_FIELDS, LIVING_STEEL_FIELDS
from tests.api.busy import keep_busy
from tests.api.caller import Caller
from tests.game import DESIGNS, START, Game
from vehicles.queries.designs import spec

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 8))
SEED = int(os.environ.get("FUZZ_SEED", 2349))
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
PLAIN = {"Accept-Encoding": "identity"}  # in process, schemathesis does not unzip
# The list that each field takes its ids from.
FIELDS = {
    "vehicles": ("vehicle", "firer", "donor", "until_ready"),
    "people": ("person", "technician"),
    "designs": ("design",),
    "sides": ("side", "enemy_side"),
    "members": ("player",),
    "jobs": ("ahead_of",),
    "battles": ("battle",),
    "systems": ("system",),
}
LISTS = {name: kind for kind, names in FIELDS.items() for name in names}


def test_the_schema_is_valid_and_has_no_warnings():
    GENERATOR_STATS.reset()
    validate_schema(SchemaGenerator().get_schema(public=True))
    assert not GENERATOR_STATS, (GENERATOR_STATS._warn_cache, GENERATOR_STATS._error_cache)


def test_every_call_and_every_field_is_described(client):
    schema = client.get("/api/v1/schema/").json()
    assert all(call["summary"] for path in schema["paths"].values() for call in path.values())
    untyped = [
        f"{name}.{field}"
        for name, component in schema["components"]["schemas"].items()
        for field, described in component.get("properties", {}).items()
        if not described.keys() & {"type", "$ref", "allOf", "oneOf", "anyOf"}
    ]
    assert untyped == []


@pytest.fixture
def site(db, monkeypatch):
    """In this process, and in the test's transaction: so no request may close the connection."""
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)
    return schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application())


class Table:
    """A busy campaign, with the ids that its GM can list."""

    def __init__(self, ruleset):
        self.game = Game(ruleset)
        keep_busy(self.game)
        self.gm, self.player = Caller(self.game), Caller(self.game.join())
        self.ids = {"losses": [x["id"] for v in self.gm.list("vehicles/") for x in v["losses"]]}
        self.other_game = FLYING_LEAD_FIELDS if ruleset == "living_steel" else LIVING_STEEL_FIELDS
        systems = spec(self.game.design.pk).systems
        self.words = {
            "projectile": ["he", "lase"],
            "aim": [system.name for system in systems],
            "system": [system.name for system in systems],
            "functions": [[f"{s.name}: {f.name}"] for s in systems for f in s.functions],
            "facility": ["field", "depot"],
            "from_date": [str(START)],
        }
        # What a call needs and the schema cannot require, by the last step of its path.
        shot = {"projectile": "he", "pen": 30} if ruleset == "living_steel" else {"ap": 3}
        days, design = {"days": 9}, DESIGNS[ruleset]
        self.needed = {"hits": shot, "odds": shot, "advance": days, "preview": days}
        self.needed |= {"weapons": shot, "designs": design}
        enemies = {"enemies": [{"design": self.game.design.pk}]}
        self.needed |= {"battles": enemies, "join": enemies}

    def listed(self, kind):
        if kind not in self.ids:
            page = self.gm.client.get(self.gm.url(f"{kind}/")).json()
            self.ids[kind] = [row.get("id", row.get("key")) for row in page.get("results", ())]
        return self.ids[kind]

    def aim(self, case, choose):
        """Random ids and names would get no further than a 404 or a 400."""
        if "campaign_id" not in (ids := case.path_parameters or {}):
            return
        ids["campaign_id"] = self.game.id
        if "id" in ids and (real := self.listed(case.path.split("}/")[1].partition("/{")[0])):
            ids["id"] = choose(real)
        if "key" in ids:
            ids["key"] = choose(self.listed("tables"))
        sent = case.query if case.method == "GET" else case.body
        if isinstance(sent, dict) and choose([True, True, True, False]):
            self.make_sense(sent, choose)
            for name, value in self.needed.get(case.path.split("/")[-2], {}).items():
                sent[name] = sent.get(name) or value

    def make_sense(self, sent, choose):
        for name in self.other_game:
            sent.pop(name, None)
        for name, value in sent.items():
            if name in LISTS and type(value) is int:
                sent[name] = choose(self.listed(LISTS[name]) or [value])
            elif name in ("vehicles", "people") and isinstance(value, list):
                sent[name] = [choose(self.listed(name)) for _ in value]
            elif name in self.words and type(value) is type(self.words[name][0]):
                sent[name] = choose(self.words[name])


def test_no_generated_request_gets_a_500_or_an_answer_that_breaks_the_schema(site):
    tables = [Table("living_steel"), Table("flying_lead")]
    failures, answered = {}, set()
    operations = [result.ok() for result in site.get_all_operations()]
    for operation in operations:
        try:
            answered |= fuzz(operation, tables)
        except (Exception, BaseExceptionGroup) as failure:
            failures[operation.label] = repr(failure)[:600]
    assert not failures, "\n\n".join(f"{label}: {why}" for label, why in failures.items())
    assert len(answered) > 0.6 * len(operations), {one.label for one in operations} - answered


def fuzz(operation, tables):
    """Returns the operation's label if any request to it succeeded."""
    answered = set()
    cases = operation.as_strategy() | operation.as_strategy(GenerationMode.NEGATIVE)

    @seed(SEED)
    @settings(
        max_examples=EXAMPLES,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, st.randoms(use_true_random=True))
    def attempt(case, random):
        table = random.choice(tables)
        table.aim(case, random.choice)
        caller = table.player if random.random() < 0.2 else table.gm
        Throttle.cache.clear()
        with transaction.atomic():
            response = case.call(headers={"Authorization": f"Bearer {caller.token}", **PLAIN})
            transaction.set_rollback(True)
        case.validate_response(response, checks=CHECKS)
        if response.status_code < 300:
            answered.add(operation.label)

    attempt()
    return answered
