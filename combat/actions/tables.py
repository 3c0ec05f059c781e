from collections.abc import Sequence

from campaign.log.change import Change
from campaign.tables import Row
from combat import events
from combat.models import LibraryTable
from combat.rules.table_checks import LAYOUTS, check_tables


def set_table(change: Change, key: str, rows: Sequence[Row] | None) -> None:
    """Give the campaign its own rows for a table; or with None, the default's again."""
    campaign = change.campaign
    own = _own(campaign.ruleset, key, rows)
    if own != campaign.tables.get(key):
        others = {other: rows for other, rows in campaign.tables.items() if other != key}
        campaign.tables = others | ({key: own} if own else {})
        change.log(events.TABLE_SET if own else events.TABLE_RESET, table=LAYOUTS[key].table.title)


def set_library_table(ruleset: str, key: str, rows: Sequence[Row] | None) -> None:
    if own := _own(ruleset, key, rows):
        LibraryTable.objects.update_or_create(ruleset=ruleset, key=key, defaults={"rows": own})
    else:
        LibraryTable.objects.filter(ruleset=ruleset, key=key).delete()


def _own(ruleset: str, key: str, rows: Sequence[Row] | None) -> Sequence[Row] | None:
    """Rows that are the default's are not the GM's own: a stand-in must stay marked as one."""
    default = LAYOUTS[key].table.default_rows if key in LAYOUTS else None
    check_tables(ruleset, {key: default if rows is None else rows})
    return None if rows == default else rows
