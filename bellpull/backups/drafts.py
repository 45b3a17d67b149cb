"""Files in the making. Whatever a killed command leaves, the next one clears away."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

PREFIX, LOCK = ".bellpull-draft-", "in-use.lock"


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Not in the system's temporary folder, which may be small, or in memory."""
    clear_abandoned(parent)
    with TemporaryDirectory(dir=parent, prefix=PREFIX) as name, FileLock(Path(name, LOCK)):
        yield Path(name)


def clear_abandoned(parent: Path) -> None:
    for folder in parent.glob(f"{PREFIX}*"):
        with suppress(OSError):  # It is in use, or another user's.
            # A draft is written only once its lock is held, so an empty folder may be brand new.
            if not folder.is_symlink() and any(file.name != LOCK for file in folder.iterdir()):
                with FileLock(folder / LOCK, timeout=0):
                    pass
                shutil.rmtree(folder)


def put_in_place(draft: Path, file: Path) -> None:
    """The file appears only once it is whole and on disk, and only its owner can read it."""
    with suppress(PermissionError):  # A memory stick's file system has no modes.
        draft.chmod(0o600)
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    draft.replace(file)
