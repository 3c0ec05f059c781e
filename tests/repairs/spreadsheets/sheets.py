"""Files to import, and the page that takes them."""

import io

import openpyxl
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.models import Entry

KINDS = ("designs", "vehicles", "people", "stock")

BUGGY = """\
Design,System,Hit range,PF,Damage Number,ALM,Occupants,Seats,Functions
Buggy,Cab,00-39,2.5,-2,10,driver,1,"Steering (move), Brakes"
Buggy,Engine,40-99,4,1,,,,"Motor* (move), Cooling"
"""


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    return saved(book)


def saved(book):
    book.save(out := io.BytesIO())
    return out.getvalue()


def send(seat, content, name="file.csv", **controls):
    data = content.encode() if isinstance(content, str) else content
    fields = {key.replace("__", "-"): value for key, value in controls.items()}
    file = SimpleUploadedFile(name, data)
    return seat.client.post(f"{seat.base}spreadsheets/", {"file": file, **fields})


def preview(seat, content, name="file.csv", **controls):
    response = send(seat, content, name, **controls)
    assert "report" in response.context, response.context["form"].errors
    return response.context["report"]


def faults(seat, content, name="file.csv", **controls):
    return [str(fault) for fault in preview(seat, content, name, **controls).faults]


def refusal(seat, content, name="file.csv"):
    [message] = send(seat, content, name).context["form"].non_field_errors()
    return message


def doings(report):
    return [(outcome.effect, outcome.name, outcome.details) for outcome in report.outcomes]


def load(seat, content, name="file.csv", **controls):
    """Preview and import a file that must have no fault."""
    report = preview(seat, content, name, **controls)
    assert report.faults == []
    response = send(seat, content, name, **controls, **{"import": report.fingerprint})
    assert response.status_code == 302
    return report


def changes_nothing(seat, content, name="file.csv"):
    entries = Entry.objects.count()
    return not load(seat, content, name).changes_anything and Entry.objects.count() == entries


def export(seat, file):
    response = seat.get(f"spreadsheets/{file}")
    assert response.status_code == 200
    return response.content


def exports(seat):
    return {kind: export(seat, f"{kind}.csv").decode("utf-8-sig") for kind in KINDS}
