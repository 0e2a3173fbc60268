"""Joins the results of load tests that ran side by side."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

from pydantic import ValidationError

from ddz_loadtest.results import Run
from ddz_runtime.errors import StartupError


def merge_files(files: Sequence[Path], on_repeat: Callable[[Path], None] = lambda _: None) -> Run:
    """A run counts once, however many of the files hold it."""
    if not files:
        raise StartupError("name the JSON files to merge: ddz loadtest --merge a.json b.json")
    # Earlier merges first, so that a file which is part of one is seen to be.
    (_, merged), *others = sorted(
        ((file, _read(file)) for file in files), key=lambda read: -len(read[1].ids)
    )
    for file, run in others:
        if run.ids <= merged.ids:
            on_repeat(file)
            continue
        try:
            merged.add(run)
        except ValueError as error:
            raise StartupError(f"cannot merge {file}: {error}") from None
    return merged


def _read(file: Path) -> Run:
    try:
        return Run.model_validate(json.loads(file.read_bytes()))
    except OSError as error:
        raise StartupError(f"cannot merge {file}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise StartupError(f"{file} is not the --json of a load test: {_cause(error)}") from None


def _cause(error: Exception) -> str:
    if isinstance(error, ValidationError):
        problem = error.errors()[0]
        return f"{'.'.join(map(str, problem['loc']))!r}: {problem['msg']}".removeprefix("'': ")
    if isinstance(error, json.JSONDecodeError) and not error.doc.strip():
        return "it is empty"
    return f"it is not valid JSON: {error}"
