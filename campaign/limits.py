"""Input past these is refused at once. Each is far above real use; docs/hosting.md lists them."""

import datetime

LARGEST_ID = 2**53 - 1  # the largest that JavaScript reads exactly
NAME = 100
NOTES = 10_000
SIDES = 50
MEMBERS = 500
INVITATIONS = 200
INVITATION_DAYS = 90
LINKS = 1_000
DESIGNS = 2_000
SYSTEMS = 40
FUNCTIONS = 12
SEATS = 500
CREW = 50
VEHICLES = 20_000
PEOPLE = 100_000
VEHICLES_AT_ONCE = 100
COMBATANTS = 200
ROUNDS = 100
DAYS = 3_660
PACE = 86_400
QUANTITY = 100_000
TOKENS = 50

SHEET_BYTES = 10 * 2**20
SHEET_UNPACKED = 100 * 2**20
SHEET_ROWS = 20_000
SHEET_COLUMNS = 100
SHEET_CELLS = 3_000_000
SHEETS = 20

FIRST_DATE = datetime.date(1000, 1, 1)
# Leaves room for every forecast, order and wound before Python's dates end in 9999.
LAST_DATE = datetime.date(9899, 12, 31)
