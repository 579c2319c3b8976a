import pytest

from engine.projection.languages import LANGUAGES


@pytest.fixture(scope="session")
def languages():
    return {code: language() for code, language in LANGUAGES.items()}
