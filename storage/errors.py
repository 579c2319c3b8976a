"""What can be wrong with the database, said so that its owner knows what to do."""

import errno
import sqlite3
from pathlib import Path

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
"""A file-size limit or a quota shows as an I/O error."""
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
UNWRITABLE = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM)


class StorageError(OSError):
    """The database cannot be used. The message is one line."""


class PassingError(StorageError):
    """A fault that ends without the bot's help."""


def is_passing(error: OSError) -> bool:
    return isinstance(error, PassingError) or error.errno in NO_ROOM


def damaged(path: Path) -> StorageError:
    return StorageError(f"the database {path} is damaged, or is no SQLite database: restore a backup")


def unwritable(path: Path) -> StorageError:
    return StorageError(
        f"cannot write the database {path}: set DATABASE_PATH to a file in a folder that exists and is writable"
    )


def explain(error: sqlite3.Error, path: Path) -> StorageError | None:
    """None when the fault lies with the query and not with the file."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in DAMAGE:
        return damaged(path)
    if code in UNWRITABLE:
        return unwritable(path)
    if code == sqlite3.SQLITE_BUSY:
        return PassingError(f"another program holds a lock on the database {path}: close it")
    if code in FULL:
        return PassingError(f"the disk is full or failing, so {path} cannot be written: free some space")
    return None
