"""A way to a folder with no quote, space or other sign in it that a program could misread."""

import fcntl
import os
import re
import shutil
import tempfile
import weakref
from pathlib import Path


class PlainPath:
    """The folder's own path if that will do; or else a link, which lasts as long as this object."""

    def __init__(self, folder: Path) -> None:
        self.path = folder
        if re.fullmatch(r"[A-Za-z0-9_./-]*", str(folder)):
            return
        # Not under TMPDIR, whose name may be no better.
        holder = tempfile.mkdtemp(prefix="ddz-", dir="/tmp")
        self.path = Path(holder, folder.name)
        self.path.symlink_to(folder)
        # systemd clears old files out of /tmp, but passes over a folder that is locked.
        lock = os.open(holder, os.O_RDONLY)
        fcntl.flock(lock, fcntl.LOCK_SH)
        weakref.finalize(self, _remove, holder, lock)


def _remove(holder: str, lock: int) -> None:
    shutil.rmtree(holder, ignore_errors=True)  # It follows no link.
    os.close(lock)
