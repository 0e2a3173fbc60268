"""Standings as CSV."""

import csv
import unicodedata
from io import StringIO

from ddz_accounts.names import is_visible
from ddz_tournament_state.views import Sheet

# Without it, Excel reads Chinese names in the system's own encoding.
_BYTE_ORDER_MARK = "\ufeff"
_BEGINS_A_FORMULA = tuple("=+-@")


def standings_csv(sheet: Sheet) -> str:
    text = StringIO()
    # Some spreadsheets also split at a semicolon, unless it is quoted.
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    rounds = [f"round {number}" for number in range(1, sheet.book.head.round + 1)]
    rows.writerow(["rank", "name", "score", "total", *rounds, "id"])
    for one in sheet.standings:
        rows.writerow([one.rank, _as_text(one.name), one.score, one.total, *one.rounds, one.id])
    return _BYTE_ORDER_MARK + text.getvalue()


def _as_text(name: str) -> str:
    seen = "".join(filter(is_visible, unicodedata.normalize("NFKC", name)))
    return f"'{name}" if seen.startswith(_BEGINS_A_FORMULA) else name
