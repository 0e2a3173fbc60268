"""The operator's list of words that no name may hold."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from ddz_gateway.accounts.spelling import Character, runs_of_words, spell
from ddz_gateway.accounts.word_list import entries_in
from ddz_runtime.config.text_files import read_text
from ddz_runtime.errors import StartupError

# With fewer letters, an entry that loses its signs or accents becomes an ordinary word: s&m, kåt.
_LETTERS_TO_STAY_ITSELF = 4
# These join letters. Any other sign inside a Latin word stands for a letter, as in pen*s.
_JOINERS = frozenset("-_.'’·")
# The L of "Ana L." is no part of the word before it.
_INITIAL = re.compile(r"(?<=[A-Z][a-z]{2}) (?=[A-Z]\b)")


class ForbiddenWords:
    def __init__(self, entries: Iterable[str] = ()) -> None:
        self._single_characters: set[str] = set()
        self._plain: set[str] = set()
        self._undisguised: set[str] = set()
        for entry in entries:
            self._add(spell(entry.lower()))

    def are_in(self, name: str) -> bool:
        alone = [one.plain for one in spell(name) if unicodedata.category(one.plain[0])[0] != "P"]
        if "".join(alone) in self._single_characters:
            return True
        for spelt in _readings_of(name):
            if not self._plain.isdisjoint(runs_of_words((c.plain, c.begins_word) for c in spelt)):
                return True
            # A name in ASCII has no disguise, and Mat must not be taken for the Russian мат.
            undisguised = runs_of_words((c.undisguised, c.begins_word) for c in spelt)
            if not name.isascii() and not self._undisguised.isdisjoint(undisguised):
                return True
        return False

    def _add(self, entry: list[Character]) -> None:
        if len(entry) == 1:
            self._single_characters.add(entry[0].plain)
            return
        letters = _without_signs(entry)
        for spelt in (entry, letters) if _means_the_same_without_signs(entry) else (entry,):
            plain = "".join(one.plain for one in spelt)
            undisguised = "".join(one.undisguised for one in spelt)
            self._plain.add(plain)
            is_latin = undisguised.isascii() and all(map(_is_latin, plain))
            if is_latin and plain != undisguised and len(letters) < _LETTERS_TO_STAY_ITSELF:
                continue
            self._undisguised.add(undisguised)
            if is_latin:
                self._plain.add(undisguised)


def load_forbidden_words(path: Path | None) -> ForbiddenWords:
    """A bad file is a one-line `StartupError`."""
    try:
        return ForbiddenWords(entries_in(read_text(path)) if path else ())
    except ValueError as error:
        raise StartupError(f"DDZ_FORBIDDEN_WORDS_FILE={path}: {error}") from None


def _readings_of(name: str) -> Iterator[list[Character]]:
    for part in _INITIAL.split(name):
        # A Greek capital may pass for another Latin letter than its small letter does.
        for spelt in map(spell, {part, part.lower()}):
            yield spelt
            yield _without_signs(spelt)


def _without_signs(spelt: list[Character]) -> list[Character]:
    return [one for one in spelt if one.kind != "sign"]


def _means_the_same_without_signs(entry: list[Character]) -> bool:
    places = [at for at, one in enumerate(entry) if one.kind != "sign"]
    if any(one.kind == "unspaced" for one in entry):
        return len(places) > 1
    if len(places) < _LETTERS_TO_STAY_ITSELF or all(one.kind != "letter" for one in entry):
        return False
    return all(one.plain in _JOINERS for one in entry[places[0] : places[-1]] if one.kind == "sign")


def _is_latin(char: str) -> bool:
    return char.isascii() or unicodedata.name(char, "").startswith("LATIN")
