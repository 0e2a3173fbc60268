"""Invitations to sign up: 60 random bits, in letters that are hard to mistake."""

import unicodedata
from hashlib import sha256
from random import Random

from ddz_protocol.codes import new_code, read_code

_LENGTH = 12
_IN_A_LINK = "INVITE="


def new_invitation(random: Random) -> str:
    letters = (new_code(random) + new_code(random))[:_LENGTH]
    return "-".join(letters[start : start + 4] for start in range(0, _LENGTH, 4))


def link_to(code: str, public_url: str) -> str:
    return f"{public_url}#invite={code}"


def invitation_id(typed: str) -> str:
    """Of a code in any case or width, with or without its dashes; or of a pasted link."""
    _, _, code = unicodedata.normalize("NFKC", typed).upper().rpartition(_IN_A_LINK)
    return sha256(read_code(code)[:_LENGTH].encode()).hexdigest()[:16]
