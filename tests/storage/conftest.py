import pytest

from storage import connection


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "test.db"
    connection.create(path)
    return path


@pytest.fixture
def db(path):
    with connection.opened(path) as db:
        yield db
