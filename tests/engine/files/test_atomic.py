import pytest

from engine.errors import InputError
from engine.files.atomic import replacing


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out"
    with replacing(path) as file:
        file.write(b"old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [found.read_bytes() for found in tmp_path.iterdir()] == [b"old"]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="no folder"), replacing(tmp_path / "missing" / "out"):
        pass
