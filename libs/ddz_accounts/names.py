"""Players' names: any script and emoji, but nothing that hides or rearranges the text around it."""

import unicodedata

from ddz_runtime.http.refusals import Refused

MAX_NAME_CHARS = 20

_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_MARKS = set("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Letters and symbols by category, which draw nothing.
_BLANKS = set("\u115f\u1160\u2800\u3164\uffa0")


def clean_name(typed: str, most_chars: int = MAX_NAME_CHARS) -> str:
    """The name as it is stored, or a `Refused` that says what is wrong with it."""
    name = unicodedata.normalize("NFC", typed).strip()
    if not 1 <= len(name) <= most_chars:
        raise bad_name("name_length", f"a name has 1 to {most_chars} characters")
    for char in name:
        if is_control(char):
            why = f"a name cannot hold control or direction characters, such as U+{ord(char):04X}"
            raise bad_name("name_characters", why)
    if not any(map(is_visible, name)):
        raise bad_name("name_invisible", "a name needs at least one visible character")
    return name


def bad_name(cause: str, why: str) -> Refused:
    return Refused("malformed", message=f"name: {why}", cause=cause)


def is_control(char: str) -> bool:
    """Whether it could give orders to a terminal, or rearrange the text around it."""
    return char in _DIRECTION_MARKS or unicodedata.category(char) in _CONTROL_CATEGORIES


def is_visible(char: str) -> bool:
    # An unassigned character counts: it may be an emoji newer than this Python.
    return char not in _BLANKS and unicodedata.category(char) not in {"Cf", "Mn", "Me", "Zs"}
