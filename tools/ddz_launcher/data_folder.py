"""One command to a data folder: two servers writing the same files would corrupt them."""

import fcntl
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import SecretStr

from ddz_runtime.config.settings import Settings
from ddz_runtime.errors import StartupError

_OUR_NAMES = re.compile(r"lock|logs|backups|rabbitmq|redis(-damaged-.*)?|.*\.sqlite3(-wal|-shm)?")


class InUse(StartupError):
    pass


def database_file(folder: Path, namespace: str) -> Path:
    """Where `ddz up` keeps its history, unless a database is named."""
    return folder.absolute() / f"{namespace}.sqlite3"


def with_sqlite(settings: Settings, file: Path) -> Settings:
    """Unless they name a database."""
    url = settings.database_url or SecretStr(f"sqlite:///{file}")
    return settings.model_copy(update={"database_url": url})


def backups_folder(folder: Path) -> Path:
    return folder.absolute() / "backups"


def keep_new_files_private() -> None:
    """Those of this process and its children, even in a folder that others may enter."""
    os.umask(0o077)


@contextmanager
def locked(folder: Path, command: str = "up") -> Iterator[None]:
    """The system drops the lock when we end, however we end, so it is never stale."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = (folder / "lock").open("a+")
    except OSError as error:
        raise StartupError(
            f"Cannot keep data in {folder} ({error.strerror}): choose another with --data-dir"
        ) from None
    with file:
        file.seek(0)
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            process, _, holder = file.read().partition(" ")
            raise InUse(
                f"The data folder {folder} is in use by another `ddz {holder or 'up'}` "
                f"(process {process}): stop that, or choose another with --data-dir"
            ) from None
        file.truncate()
        file.write(f"{os.getpid()} {command}")
        file.flush()
        _shut_others_out(folder)
        yield


def _shut_others_out(folder: Path) -> None:
    """Of the whole folder; or, where it holds other things too, only of what is ours."""
    entries = list(folder.iterdir())
    ours = [entry for entry in entries if _OUR_NAMES.fullmatch(entry.name)]
    for path in [folder] if ours == entries else ours:
        with suppress(OSError):  # It may belong to another user, or be on a disk with no modes.
            path.chmod(path.stat().st_mode & 0o700)
