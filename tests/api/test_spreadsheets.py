from django.core.files.uploadedfile import SimpleUploadedFile

from tests.api.busy import keep_busy
from tests.api.caller import Caller

PEOPLE = b"Callsign,Repair skill\nRosa,3\nAda,eleven\n"
MAPPED = {"kind": "people", "column": "Callsign=Name"}


def send(api, content, expect=200, key="", **fields):
    file = SimpleUploadedFile("crew.csv", content)
    path, headers = api.url("spreadsheets/import/"), {"Idempotency-Key": key}
    response = api.client.post(path, {"file": file, **fields}, headers=headers)
    assert response.status_code == expect, response.content
    return response.json()


def test_a_file_with_a_fault_imports_nothing_until_the_row_is_left_out(api):
    [fault] = send(api, PEOPLE, 400, **MAPPED)["file"]
    assert "row 3" in fault
    assert send(api, PEOPLE, dry_run=True, **MAPPED)["faults"] == [fault]
    preview = send(api, PEOPLE, dry_run=True, leave_out=3, **MAPPED)
    assert api.list("people/") == []

    send(api, PEOPLE, 409, fingerprint="stale", leave_out=3, **MAPPED)
    same = {"key": "k", "fingerprint": preview["fingerprint"], "leave_out": 3, **MAPPED}
    assert send(api, PEOPLE, **same) == send(api, PEOPLE, **same)
    assert [person["name"] for person in api.list("people/")] == ["Rosa"]


def test_an_export_imports_back_unchanged(game, api):
    keep_busy(game)
    workbook = api.client.get(api.url("spreadsheets/export/")).content
    again = send(api, workbook)
    assert again["entry"] is None
    assert {outcome["effect"] for outcome in again["outcomes"]} == {"unchanged"}


def test_a_csv_file_needs_its_kind_and_a_player_gets_none(game, api):
    assert list(api.get("spreadsheets/export/", 400, type="csv")) == ["kind"]
    player = Caller(game.join())
    player.get("spreadsheets/export/", 403)
    send(player, PEOPLE, 403)
