"""A backup file: lines of JSON, compressed with gzip, whose checksum shows any damage.

A `Header` comes first and an `End` last. Between them are Redis's keys and then the database's
rows, each in the format that it was stored in. Every later release must read what this one writes.
"""

import gzip
import os
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from msgspec import MsgspecError, Struct, json

from ddz_runtime.errors import StartupError
from ddz_store.migration.raw import Entry

FILE_FORMAT = 1
UNFINISHED = ".unfinished"
_FAST_COMPRESSION = 1
_MAX_HEADER_BYTES = 10_000
_MAX_LINE_BYTES = 256 << 20


class CannotWrite(StartupError):
    pass


class _Line(Struct, tag_field="line"):
    pass


class SavedDatabase(Struct):
    # Both are None for a database with no tables, and where there was none to save.
    revision: str | None = None
    name: str | None = None


class Header(_Line, tag="ddz backup"):
    file_format: int
    release: str
    namespace: str
    taken_at: str
    redis_format: str | None
    # None where there was one, but it was left out.
    database: SavedDatabase | None


class _AnyHeader(_Line, tag="ddz backup"):
    """What the header of every release has."""

    file_format: int
    release: str


class Keys(_Line, tag="keys"):
    entries: list[Entry]
    # Whether they add to the same keys of an earlier line. Otherwise each replaces its key.
    continues: bool


class TableRows(_Line, tag="rows"):
    table: str
    columns: list[str]
    values: list[list[Any]]


class End(_Line, tag="end"):
    pass


@contextmanager
def writing(path: Path) -> Iterator[Callable[[_Line], None]]:
    """Gives the function that adds a line. The file appears only once it is whole and on disk."""
    require_unused(path)
    with _as_failure_to_write(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Only its owner may read what `mkstemp` makes.
        handle, unfinished = tempfile.mkstemp(UNFINISHED, f"{path.name}.", path.parent)
    file = os.fdopen(handle, "wb")
    try:
        packed = gzip.GzipFile("", "wb", _FAST_COMPRESSION, file)

        def add(line: _Line) -> None:
            with _as_failure_to_write(path):
                packed.write(json.encode(line) + b"\n")

        try:
            yield add
        except BaseException:
            with suppress(OSError):
                packed.close()
            raise
        add(End())
        with _as_failure_to_write(path):
            packed.close()
            file.flush()
            os.fsync(file.fileno())
            require_unused(path)
            os.replace(unfinished, path)
            _sync_folder(path.parent)
    finally:
        Path(unfinished).unlink(missing_ok=True)
        with suppress(OSError):  # On a full disk, closing fails as the last write did.
            file.close()


def require_unused(path: Path) -> None:
    """A slip of `backup` for `restore` must not cost the only good copy."""
    if os.path.exists(path) and not (path.is_file() and path.stat().st_size == 0):
        raise StartupError(f"{path} exists, and a backup never overwrites; name a new file")


@contextmanager
def _as_failure_to_write(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotWrite(f"Cannot write {path} ({error.strerror}); no backup was made") from None


def _sync_folder(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


class Backup:
    """An open file, which can be read through more than once."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.path = path
        self._file = file
        self._size = os.fstat(file.fileno()).st_size
        try:
            first = self._unpacked().readline(_MAX_HEADER_BYTES)
            known = json.decode(first, type=_AnyHeader)
            if known.file_format > FILE_FORMAT:
                raise self.from_later_release(known.release)
            self.header = json.decode(first, type=Header)
        except (OSError, EOFError, zlib.error, MsgspecError, UnicodeError):
            raise StartupError(
                f"{path} is no file that `ddz backup` wrote, or its start is damaged; "
                "nothing was changed"
            ) from None

    @property
    def share_read(self) -> float:
        return self._file.tell() / self._size

    def lines(self) -> Iterator[Keys | TableRows]:
        """Damage may show only at the end, so read through once before acting on any line."""
        decoder: json.Decoder[Keys | TableRows | End] = json.Decoder(Keys | TableRows | End)
        try:
            unpacked = self._unpacked()
            unpacked.readline(_MAX_HEADER_BYTES)
            while not isinstance(line := decoder.decode(unpacked.readline(_MAX_LINE_BYTES)), End):
                yield line
            if unpacked.read(1):  # Reaching the end is what checks the sum.
                raise EOFError
        except (OSError, EOFError, zlib.error, MsgspecError, UnicodeError):
            raise StartupError(
                f"{self.path} is damaged or cut off; use another copy or an earlier backup"
            ) from None

    def from_later_release(self, release: str) -> StartupError:
        return StartupError(
            f"{self.path} holds data of a later ddz ({release!r}); restore it with that release. "
            "Nothing was changed"
        )

    def _unpacked(self) -> gzip.GzipFile:
        self._file.seek(0)
        return gzip.GzipFile(fileobj=self._file, mode="rb")


@contextmanager
def reading(path: Path) -> Iterator[Backup]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise StartupError(f"Cannot read {path} ({error.strerror})") from None
    with file:
        yield Backup(path, file)
