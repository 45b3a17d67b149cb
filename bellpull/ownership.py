"""What root makes in a service's data folder must be the service's, or it could not start."""

import os
import sys
from contextlib import suppress
from pathlib import Path

OUR_FILES = ("bellpull.sqlite3*", "secret-key*", "migrate.lock", "last-address", "before-*.zip")


def hand_over(folder: Path) -> None:
    for pattern in OUR_FILES:
        for file in folder.glob(pattern):
            give(file, like=folder)


def give(file: Path, *, like: Path) -> None:
    if sys.platform == "win32" or os.geteuid() != 0:
        return
    # SQLite's own files come and go, and some shared disks have no owners to change.
    with suppress(FileNotFoundError, PermissionError):
        owner, now = like.stat(), file.lstat()
        # Never through a link, which could lead to any of root's files.
        if now.st_uid == 0 != owner.st_uid and now.st_nlink == 1:
            os.chown(file, owner.st_uid, owner.st_gid, follow_symlinks=False)
