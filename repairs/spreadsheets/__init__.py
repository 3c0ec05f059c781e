"""Designs, vehicles, people and stock, to and from spreadsheets. No campaign means the library.

    upload = parse(read_sheets(data, name), name, campaign, Choices(...))  # before the lock
    report = preview(upload, campaign)
    with changing(campaign.pk, user) as change:
        carry_out(upload, change, report.fingerprint)

Each raises `Refusal`. The caller checks rights: all this is for GMs only.
"""

from repairs.spreadsheets.exporting import CONTENT_TYPES, export
from repairs.spreadsheets.importing import (
    Outdated,
    Unimportable,
    Upload,
    carry_out,
    check_size,
    parse,
    preview,
    read_sheets,
)
from repairs.spreadsheets.layouts import kinds
from repairs.spreadsheets.report import Effect, Report
from vehicles.spreadsheets.tables import IGNORE, Choices

__all__ = [
    "CONTENT_TYPES",
    "IGNORE",
    "Choices",
    "Effect",
    "Outdated",
    "Report",
    "Unimportable",
    "Upload",
    "carry_out",
    "check_size",
    "export",
    "kinds",
    "parse",
    "preview",
    "read_sheets",
]
