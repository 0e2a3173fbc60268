"""Friends' tables' codes and tournaments' ids: 40 random bits, in letters hard to mistake."""

import re
import unicodedata
from random import Random

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTH = 8
_LOOK_ALIKES = str.maketrans("OIL", "011")
_IN_A_LINK = re.compile(r"(?:PARTY|WATCH|TOURNAMENT)=([0-9A-Z]{8})")


def new_code(random: Random) -> str:
    return "".join(random.choices(_ALPHABET, k=_LENGTH))


def read_code(typed: str) -> str:
    """In any case or width, and with any spaces or dashes; or in a pasted invitation."""
    plain = unicodedata.normalize("NFKC", typed).upper()
    if link := _IN_A_LINK.search(plain):
        plain = link[1]
    return "".join(char for char in plain.translate(_LOOK_ALIKES) if char in _ALPHABET)
