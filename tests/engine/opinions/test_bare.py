import pytest

from engine.lexicon import Sense
from engine.opinions.frames import FRAMES
from engine.opinions.phrasing import bare, phrase


@pytest.mark.parametrize("frame", [*FRAMES, "lacking", "compared"])
@pytest.mark.parametrize("gradable", [True, False])
def test_bare_undoes_every_phrase(frame, gradable):
    assert bare(phrase(Sense("clean", 1, gradable, "衛生", "不衛生"), frame), frame) == "衛生"


@pytest.mark.parametrize(("word", "frame"), [("不方便", "plain"), ("偏僻", "very"), ("不錯", "not"), ("不", "not")])
def test_a_word_keeps_what_is_not_its_frames(word, frame):
    assert bare(word, frame) == word
