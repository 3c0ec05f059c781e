import pytest

from campaign import limits
from campaign.models import Entry


@pytest.mark.parametrize(
    ("body", "status", "says"),
    [
        ('{"name": "' + "x" * 2**20 + '"}', 413, "1 MB"),
        ('{"name": ' + "[" * 100_000, 400, "20 deep"),
        ('{"name": ' + "[" * 30 + "]" * 30 + "}", 400, "20 deep"),
        ('{"name": "Ada", "hours": ' + "9" * 5000 + "}", 400, "digits"),
        ('{"name": "Ada", "hours": NaN}', 400, "hours"),
        ('{"name": "Ada", "vehicle": 1' + "0" * 30 + "}", 400, "vehicle"),
        ('{"name": "A\\u0000da"}', 400, "NUL"),
        ('{"name": "A\\ud800da"}', 400, "surrogate"),
        ('{"\\ud800": 1}', 400, "surrogate"),
        ('{"name": "' + "x" * 101 + '"}', 400, "100"),
        (b'{"name": "\xff"}', 400, "not JSON"),
        ('{"name": ', 400, "not JSON"),
        ('["Ada"]', 400, "JSON object"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_body_past_a_limit_is_refused_with_the_cause(api, body, status, says):
    entries = Entry.objects.count()
    response = api.send("POST", "people/", body)
    assert (response.status_code, Entry.objects.count()) == (status, entries)
    assert says in response.content.decode()


def test_a_form_is_told_to_be_json(api):
    response = api.client.post(api.url("people/"), {"name": "Ada"})
    assert (response.status_code, response.json()) == (
        415,
        {"detail": "Send this as application/json."},
    )


def test_the_games_limits_are_named(game, api, monkeypatch):
    hits, add = f"vehicles/{game.vehicle().pk}/hits/", {"name": "Truck", "design": game.design}

    assert "100" in api.refused(hits, projectile="he", pen=1, rounds=101)["rounds"][0]
    assert "3660" in api.refused("advance/", days=3661, from_date="2349-03-01")["days"][0]
    assert "100" in api.refused("vehicles/", **add, how_many=101)["how_many"][0]
    monkeypatch.setattr(limits, "VEHICLES", 2)
    assert "at most 2 vehicles" in str(api.refused("vehicles/", **add, how_many=2))


@pytest.mark.parametrize("pk", ["0", "9" * 19, "9" * 40, "9" * 5000, "-1", "x"], ids=len)
def test_no_id_is_too_large_to_be_missing(api, pk):
    for path in (f"/campaigns/{pk}/", f"vehicles/{pk}/", f"log/{pk}/", f"members/{pk}/"):
        assert api.get(path, 404)["detail"]
    api.refused(f"log/{pk}/undo/", 404)


@pytest.mark.parametrize(
    "query", [{"cursor": "x"}, {"page_size": 501}, {"side": "9" * 30}, {"name": "\0"}], ids=str
)
def test_a_bad_query_parameter_is_named(api, query):
    assert api.get("vehicles/", 400, **query).keys() == query.keys()
