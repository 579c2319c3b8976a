"""Writing built files."""

from pathlib import Path

import numpy as np

from engine.datafiles import Arrays
from engine.files.atomic import replacing


def save_arrays(data: Path, name: str, arrays: Arrays) -> None:
    """Uncompressed, since loading is on the path of every `translate`. Replaces the old file only when whole."""
    halved = {key: array.astype(np.float16) if array.dtype.kind == "f" else array for key, array in arrays.items()}
    path = data / "built" / f"{name}.npz"
    path.parent.mkdir(exist_ok=True)
    with replacing(path) as file:
        np.savez(file, allow_pickle=False, **halved)
