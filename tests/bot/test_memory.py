import sys

import pytest

from bot import memory
from tests.bot.samples import VIEW


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_the_dictionary_is_given_back_and_still_answers(translator):
    answer = translator.translate(VIEW)
    before = memory.mapped_bytes()
    memory.release_dictionary()
    assert memory.mapped_bytes() < before
    assert translator.translate(VIEW) == answer
