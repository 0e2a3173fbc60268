"""A name or a forbidden word as its characters, and the places where its words begin and end."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, combinations
from typing import Literal, NamedTuple

import icu

from ddz_accounts.names import is_control, is_visible
from ddz_protocol.internal.lookalikes import look_of, with_plain_i

# Scripts that put no space between words, and Korean, which joins endings to them.
_UNSPACED = icu.UnicodeSet("[[:Hani:][:Hira:][:Kana:][:Bopo:][:Hang:][:Tibt:][:lb=SA:]ー]")
# These marks spell, as a Hindi vowel or a Japanese voicing mark does. Others only decorate.
_SPELLING_MARK = re.compile("[\u0900-\u17ff\u3099\u309a]")
_SKIN_TONES = re.compile("[\U0001f3fb-\U0001f3ff]")

Kind = Literal["letter", "digit", "unspaced", "sign"]


class Character(NamedTuple):
    # Without its case or width, and in Simplified Chinese.
    plain: str
    # Also without its accent, and as the Latin letter that it passes for.
    undisguised: str
    kind: Kind
    begins_word: bool


def spell(text: str) -> list[Character]:
    """Without spaces, and without what cannot be seen."""
    spelt = []
    for run in _visible(text).split():
        for at, char in enumerate(run):
            begins_word = at == 0 or _parts_words(run[at - 1], char, run[at + 1 : at + 2])
            spelt.append(Character(*_forms_of(char), _kind_of(char), begins_word))
    return spelt


def runs_of_words(characters: Iterable[tuple[str, bool]]) -> Iterator[str]:
    """Each word, and each run of neighbouring words joined, from texts and `begins_word`."""
    listed = list(characters)
    text = "".join(char for char, _ in listed)
    places = accumulate((len(char) for char, _ in listed), initial=0)
    edges = [at for at, (_, begins_word) in zip(places, listed, strict=False) if begins_word]
    return (text[start:end] for start, end in combinations([*edges, len(text)], 2))


def is_unspaced(text: str) -> bool:
    return bool(_UNSPACED.containsAll(text))


def _visible(text: str) -> str:
    normal = _SKIN_TONES.sub("", unicodedata.normalize("NFKC", text))
    return "".join(filter(_is_kept, normal))


@lru_cache(maxsize=8192)
def _is_kept(char: str) -> bool:
    is_seen = is_visible(char) and not is_control(char)
    return is_seen or char.isspace() or bool(_SPELLING_MARK.match(char))


def _parts_words(before: str, char: str, after: str) -> bool:
    kind = _kind_of(char)
    if kind != _kind_of(before) or kind in ("unspaced", "sign"):
        return True
    # BigAss, and BIGAss.
    return char.isupper() and (before.islower() or after.islower())


@lru_cache(maxsize=8192)
def _kind_of(char: str) -> Kind:
    if is_unspaced(char):
        return "unspaced"
    if char.isdecimal():
        return "digit"
    return "letter" if unicodedata.category(char)[0] in "LMN" else "sign"


@lru_cache(maxsize=8192)
def _forms_of(char: str) -> tuple[str, str]:
    simplified: str = _transliterator("Traditional-Simplified").transliterate(char)
    plain = with_plain_i(simplified.casefold())
    if _kind_of(char) in ("sign", "digit"):
        return plain, plain
    bare = "".join(filter(_is_kept, unicodedata.normalize("NFD", simplified)))
    return plain, "".join(map(look_of, _transliterator("Latin-ASCII").transliterate(bare)))


@cache
def _transliterator(name: str) -> icu.Transliterator:
    return icu.Transliterator.createInstance(name)
