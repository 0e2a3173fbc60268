"""The entries of a list of words, as people write one: in lines, with commas, or as a table."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ddz_accounts.names import MAX_NAME_CHARS
from ddz_gateway.accounts.spelling import is_unspaced
from ddz_runtime.process.logs import log

# A # inside a Latin word stands for a letter, as in f#ck.
_COMMENT = re.compile(r"(?<![A-Za-z0-9*@$%!])#.*|#\s.*|^sep=.$")
# As they are after NFKC, which turns Chinese commas and semicolons into these.
_SEPARATORS = re.compile(r"[,;、|\t]")
_QUOTES = "\"'“”‘’"
_NUMBER = re.compile(r"-?\d[\d.:/ %-]*")
_ITEM_NUMBER = re.compile(r"^\d+[.)] +")
_LAST_NUMBER = re.compile(r"(?<=\S) *[ =:] *\d+(\.\d+)?$")
# A web address, s/m or 9/11.
_SLASH_IN_ONE_ENTRY = re.compile(r"://|\w\.[a-z]{2,}/|^[a-z0-9]/|/[a-z0-9]$|\d/\d", re.IGNORECASE)
_HEADING = re.compile(
    r"((bad|banned|forbidden|key)[ _]?)?words?|terms?|(敏感|违禁|屏蔽|关键)?词语?", re.IGNORECASE
)
_MOST_TITLE_ROWS = 4
# Public lists have phrases of three long words. Longer ones have a small word too, as sentences do.
_MOST_WORDS_OF_A_BARE_PHRASE = 3
_SMALL_WORD = re.compile(r"\S\S?|the|and|you|your|for|with", re.IGNORECASE)
_MOST_LINES_NAMED = 10


class _Row(NamedTuple):
    line: int
    cells: list[str]
    is_quoted: bool


def entries_in(text: str) -> list[str]:
    """A `ValueError` names a line that could be read in two ways."""
    rows = _without_other_columns(list(_rows_in(text)))
    if 2 * sum(bool(_LAST_NUMBER.search(row.cells[0])) for row in rows) > len(rows):
        rows = [row._replace(cells=[_LAST_NUMBER.sub("", c) for c in row.cells]) for row in rows]
    # A few lines with spaces are phrases. If most lines have spaces, the spaces separate words.
    spaced = {row.line for row in rows if _has_only_spaces_to_part_it(row)}
    is_mostly_spaced = 2 * len(spaced) > len(rows)
    entries, barring_nothing = [], []
    for row in rows:
        lists_words = row.line in spaced and (is_mostly_spaced or _is_no_phrase(row.cells[0]))
        for part in chain.from_iterable(map(_parted_at_slashes, row.cells)):
            entries += _parted_at_spaces(part, row.line, lists_words)
        if row.line in spaced and " " in entries[-1] and _fits_no_name(entries[-1]):
            barring_nothing.append(row.line)
    if barring_nothing:
        log.warning(
            "these lines of DDZ_FORBIDDEN_WORDS_FILE are read as phrases, which no name can hold; "
            "if they are separate words, put commas between them",
            lines=barring_nothing[:_MOST_LINES_NAMED],
        )
    return entries


def _rows_in(text: str) -> Iterator[_Row]:
    for number, line in enumerate(unicodedata.normalize("NFKC", text).split("\n"), 1):
        line = _ITEM_NUMBER.sub("", _COMMENT.sub("", line).strip(" "))
        cells = [cell.strip().strip(_QUOTES + "[] ") for cell in _SEPARATORS.split(line)]
        if any(cells):
            yield _Row(number, cells, line[0] in _QUOTES)


def _without_other_columns(rows: list[_Row]) -> list[_Row]:
    """A table may number its words, or give each a weight or a category, under headings."""
    for above, row in enumerate(rows[:-1][: _MOST_TITLE_ROWS + 1]):
        headed = {at for at, cell in enumerate(row.cells) if _HEADING.fullmatch(cell)}
        below = rows[above + 1 :]
        is_table = 2 * sum(len(one.cells) == len(row.cells) for one in below) > len(below)
        if headed and is_table and (above == 0 or len(row.cells) > 1):
            return _with_columns(below, headed)
    columns: dict[int, list[str]] = defaultdict(list)
    for row in rows:
        for at, cell in enumerate(row.cells):
            columns[at] += [cell] if cell else []
    wanted = {at for at, cells in columns.items() if _holds_words(at, cells)}
    if not wanted or any(len(row.cells) == 1 for row in rows):
        wanted.add(0)
    return _with_columns(rows, wanted)


def _with_columns(rows: list[_Row], wanted: set[int]) -> list[_Row]:
    kept = ([cell for at, cell in enumerate(row.cells) if cell and at in wanted] for row in rows)
    return [row._replace(cells=cells) for row, cells in zip(rows, kept, strict=True) if cells]


def _holds_words(column: int, cells: list[str]) -> bool:
    if len(cells) < 2 and column > 1:
        return True  # A long line of words, some of which may be numbers.
    # In a column of some length, the first may be a heading.
    are_numbers = all(map(_NUMBER.fullmatch, cells[1:] if len(cells) > 2 else cells))
    are_categories = column > 0 and 2 * len(set(cells)) <= len(cells)
    return not (are_numbers or are_categories)


def _has_only_spaces_to_part_it(row: _Row) -> bool:
    words = [word for word in row.cells[0].split() if any(map(str.isalnum, word))]
    return len(row.cells) == 1 and not row.is_quoted and "/" not in row.cells[0] and len(words) > 1


def _is_no_phrase(cell: str) -> bool:
    words = cell.split()
    is_long = len(words) > _MOST_WORDS_OF_A_BARE_PHRASE and _fits_no_name(cell)
    return is_long and not any(map(_SMALL_WORD.fullmatch, words))


def _fits_no_name(phrase: str) -> bool:
    return len(phrase.replace(" ", "")) > MAX_NAME_CHARS


def _parted_at_slashes(cell: str) -> list[str]:
    return [cell] if _SLASH_IN_ONE_ENTRY.search(cell) else cell.split("/")


def _parted_at_spaces(cell: str, line: int, may_be_a_list: bool) -> list[str]:
    words = cell.split()
    if all(len(word) > 1 and is_unspaced(word) for word in words):
        return words
    if not may_be_a_list:
        return [cell]
    if _fits_no_name(cell):
        return words
    raise ValueError(
        f"line {line}, {cell!r}, may be one phrase or several words; "
        "put commas between words, or quotation marks round a phrase"
    )
