"""Documents on their way in or out. They lie beside the database, so that a large one is never held in memory."""

import shutil
import tempfile
from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path

from storage.connection import beside


class Spool:
    def __init__(self, database_path: Path) -> None:
        self.folder = beside(database_path, "-outbox")

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """An empty file that only its owner can read. It is deleted if the block fails: the disk may be full."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=self.folder, delete=False) as file:
            path = Path(file.name)
        try:
            yield path
        except BaseException:
            path.unlink()
            raise

    def sweep(self, wanted: Container[str]) -> None:
        """At the start only: deletes what a crash left unfinished."""
        for file in self.folder.glob("*"):
            if file.is_dir():
                shutil.rmtree(file)
            elif file.name not in wanted:
                file.unlink()
