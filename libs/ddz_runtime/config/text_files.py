"""Reads a file that an operator has written."""

import json
from pathlib import Path


def read_text(path: Path, most_bytes: int = 2_000_000) -> str:
    """Its lines end in a newline alone. A `ValueError` says why it cannot be read."""
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(most_bytes + 1)
        if len(data) > most_bytes:
            raise ValueError(f"the file has over {most_bytes:,} bytes; shorten it")
        text = data.decode(json.detect_encoding(data))
        if "\0" in text:
            raise UnicodeError  # It is no text, though each byte could be a character.
    except OSError as error:
        raise ValueError(f"{error.strerror}; name a readable file, or unset it") from None
    except UnicodeError:
        raise ValueError("the file is not UTF-8; save it as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
