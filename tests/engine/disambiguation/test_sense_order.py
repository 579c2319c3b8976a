import copy
from dataclasses import replace

import pytest

from engine.lexicon import Lexicon


@pytest.mark.parametrize("method", ["pmi", "pmi-exp", "pmi-exp-d", "paper"])
@pytest.mark.parametrize("text", ["綺麗でした", "坂がきつい", "スープが薄い"])
def test_the_papers_methods_ignore_the_order_of_senses(translator, method, text):
    forwards = translator.using(method)
    entries = [replace(entry, senses=entry.senses[::-1]) for entry in forwards.lexicon]
    backwards = copy.copy(forwards)
    backwards.extractor = forwards.extractor.with_lexicon(Lexicon(entries, forwards.lexicon.forms))
    assert backwards.translate(text).opinions[0].sense == forwards.translate(text).opinions[0].sense
