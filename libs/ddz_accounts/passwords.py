"""User names and passwords, as they are compared and stored."""

import re
import unicodedata
from functools import cache
from random import Random

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from ddz_runtime.http.refusals import Refused

# Argon2id with OWASP's least settings; a gateway has its sockets to serve as well.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
# Joiners and variation selectors, which some keyboards add and nobody can see.
_UNSEEN = re.compile(
    r"[\u034f\u17b4\u17b5\u180b-\u180f\u200b-\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def clean_username(typed: str) -> str:
    """The same whatever its case or width, and whichever keyboard typed it."""
    username = unicodedata.normalize("NFKC", _UNSEEN.sub("", typed)).strip().casefold()
    # Hindi, Thai and many other scripts write vowels as marks on a letter.
    letters = "".join(char for char in username if not _is_mark(char))
    is_word = re.fullmatch(r"[\w.-]+", letters) and not _is_mark(username[0])
    if not (is_word and 2 <= len(username) <= 32):
        message = "username: a user name has 2 to 32 letters, digits, dots, dashes or underscores"
        raise Refused("malformed", message=message, cause="bad_username")
    return username


def check_length(typed: str, field: str) -> None:
    if not 8 <= len(typed) <= 128:
        cause = "password_too_short" if len(typed) < 8 else "password_too_long"
        message = f"{field}: a password has 8 to 128 characters"
        raise Refused("malformed", message=message, cause=cause)


def hash_password(typed: str) -> str:
    return _HASHER.hash(unicodedata.normalize("NFKC", typed))


def password_matches(stored: str | None, typed: str) -> bool:
    """Takes as long where there is no such user, so that its time gives nothing away."""
    try:
        _HASHER.verify(stored or _decoy(), unicodedata.normalize("NFKC", typed))
    except VerificationError:
        return False
    return stored is not None


def new_reset_code(random: Random) -> str:
    """Digits, which can be read out over the telephone in any language."""
    return "-".join(f"{random.randrange(10_000):04}" for _ in range(4))


def digits_of(reset_code: str) -> str:
    return re.sub(r"\W", "", reset_code)


def _is_mark(char: str) -> bool:
    return unicodedata.category(char) in ("Mn", "Mc")


@cache
def _decoy() -> str:
    return _HASHER.hash("no such user")
