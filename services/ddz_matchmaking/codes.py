"""The codes of friends' tables: 40 random bits, in letters that are hard to mistake."""

import unicodedata
from random import Random

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTH = 8
_LOOK_ALIKES = str.maketrans("OIL", "011")


def new_code(random: Random) -> str:
    return "".join(random.choices(_ALPHABET, k=_LENGTH))


def read_code(typed: str) -> str:
    """In any case or width, and with any spaces or dashes."""
    plain = unicodedata.normalize("NFKC", typed).upper().translate(_LOOK_ALIKES)
    return "".join(char for char in plain if char in _ALPHABET)
