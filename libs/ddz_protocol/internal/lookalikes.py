"""What text looks like, by Unicode's table of confusable characters (UTS #39), which ICU has."""

import unicodedata
from functools import lru_cache

import icu

_CHECKER = icu.SpoofChecker()
# Spaces, and the fillers, joiners and selectors that draw nothing.
_BLANKS = icu.UnicodeSet(r"[[:White_Space:][:Default_Ignorable_Code_Point:]\u2800]")


def looks_of(username: str) -> str:
    """How a user name looks in small letters and in capitals, with a space between if they differ.

    Two names that share a look are one name. The looks are stored, so a change needs a migration.
    """
    letters = with_plain_i(unicodedata.normalize("NFD", username))
    looks = ("".join(map(look_of, cased)) for cased in (letters, letters.upper()))
    return " ".join(sorted({unicodedata.normalize("NFC", look) for look in looks}))


def looks_of_name(name: str) -> str:
    """As `looks_of`, for a name that is shown at tables. These are stored too."""
    plain = unicodedata.normalize("NFKC", name)
    drawn = "".join(char for char in plain if not _BLANKS.contains(char))
    # As it is written, too: "AIice" passes for "Alice", though "Ian" does not for "Lan".
    as_written = _CHECKER.getSkeleton(0, drawn).replace(" ", "")
    return f"{looks_of(drawn.casefold())} ={as_written}"


def with_plain_i(casefolded: str) -> str:
    """Turkish has a dotted İ and a dotless ı, which other keyboards type as I and i."""
    return casefolded.replace("i\u0307", "i").replace("ı", "i")


@lru_cache(maxsize=4096)
def look_of(char: str) -> str:
    """The small Latin letter that it passes for, in either case; or else one of all its likes."""
    # ASCII stays as it is. By Unicode's table, "burn" would be "bum", and "user1" "userl".
    for cased in (char, char.swapcase()):
        like: str = cased if cased.isascii() else _CHECKER.getSkeleton(0, cased)
        if like == "l" and cased.isupper():
            return "i"  # The table has l for a capital I too.
        if like.isascii() and like.isalnum():
            return like.lower().replace("rn", "m")
    return char if char.isascii() else _CHECKER.getSkeleton(0, char.lower()).replace(" ", "")
