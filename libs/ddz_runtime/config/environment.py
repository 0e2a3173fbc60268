"""The `DDZ_*` variables as they arrive: mistyped, kept in files, or added by Kubernetes."""

import os
import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic_settings import EnvSettingsSource

from ddz_runtime.config.text_files import read_text
from ddz_runtime.errors import StartupError

# These fields are never echoed, and each may come from the file that DDZ_…_FILE names.
SECRETS = ("redis_url", "amqp_url", "database_url", "loadtest_key", "console_setup_key")

# Kubernetes describes each Service to every pod, so one called ddz or ddz-ops adds such variables.
_SERVICE_LINK_NAME = re.compile(r"_SERVICE_(HOST|PORT)|_PORT_\d+_(TCP|UDP|SCTP)")
_SERVICE_LINK_VALUE = re.compile(r"(tcp|udp|sctp)://")
# The launcher and the tests read these themselves.
_READ_ELSEWHERE = re.compile(r"DDZ_(SERVERS_PATH$|TEST_)")
_LEAST_LIKENESS = 0.8


class Environment(EnvSettingsSource):
    def __call__(self) -> dict[str, Any]:
        given = {
            field: value.strip() if isinstance(value, str) else value
            for field, value in super().__call__().items()
            if str(value).strip() and not _is_service_link(field.upper(), str(value))
        }
        for field in SECRETS:
            if path := (self.env_vars.get(f"ddz_{field}_file") or "").strip():
                variable = f"DDZ_{field.upper()}"
                if field in given:
                    raise StartupError(f"{variable} and {variable}_FILE are both set; keep one")
                given[field] = _read_secret(f"{variable}_FILE", path)
        return given


def refuse_mistyped_names(fields: Collection[str]) -> None:
    """A mistyped setting would leave the default in force, which may delete what was to be kept."""
    known = _names_of(fields)
    for variable in unknown_names(fields):
        typed = re.sub(r"^DDZ[\W_]*", "", variable.upper())
        # Two swapped letters, or swapped words, leave too little in order for difflib.
        meant = [name for name in known if sorted(name) == sorted(typed)]
        meant += get_close_matches(typed, known, n=1, cutoff=_LEAST_LIKENESS)
        if meant:
            raise StartupError(
                f"{variable} is not a setting; did you mean DDZ_{meant[0]}? Rename it or unset it"
            )


def unknown_names(fields: Collection[str]) -> Iterator[str]:
    """The variables that look like settings, and that nothing reads."""
    known = {f"DDZ_{name}" for name in _names_of(fields)}
    for variable, value in sorted(os.environ.items()):
        name = variable.upper()
        is_read = name in known or _READ_ELSEWHERE.match(name)
        if name.startswith("DDZ") and value and not is_read and not _is_service_link(name, value):
            yield variable


def _names_of(fields: Collection[str]) -> list[str]:
    return [name.upper() for name in (*fields, *(f"{field}_file" for field in SECRETS))]


def _is_service_link(name: str, value: str) -> bool:
    is_address = name.endswith("PORT") and _SERVICE_LINK_VALUE.match(value)
    return bool(is_address or _SERVICE_LINK_NAME.search(name))


def _read_secret(variable: str, path: str) -> str:
    try:
        if secret := read_text(Path(path)).strip():
            return secret
        problem = "the file is empty"
    except ValueError as error:
        problem = str(error)
    # What was given is shown only if it is a path: it may be the secret itself.
    shown = f"={path}" if path.startswith(("/", ".", "~")) or os.path.exists(path) else ""
    raise StartupError(f"{variable}{shown}: {problem}")
