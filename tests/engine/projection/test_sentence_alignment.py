import random

import pytest

from engine.projection.projector import Pair
from engine.projection.sentence_alignment import align_sentences
from tests.engine.projection.reviews import parallel


def document(pairs, drop=()):
    targets = [pair.target for at, pair in enumerate(pairs) if at not in drop]
    return Pair(" ".join(pair.source for pair in pairs), " ".join(targets), "hotels")


@pytest.mark.parametrize(("source", "target"), [("en", "ru"), ("zh", "ja")])
def test_dropped_sentences_do_not_shift_the_rest(languages, source, target):
    pairs, chance = parallel(source, target, 400), random.Random(0)
    drops = [[chance.randrange(5)] if chance.random() < 0.3 else [] for _ in range(80)]
    documents = [document(pairs[5 * at : 5 * at + 5], drop) for at, drop in enumerate(drops)]
    found = align_sentences(documents, languages[source], languages[target])
    right = sum(pair._replace(subset="") in pairs for pair in found)
    assert right >= 0.97 * (len(pairs) - sum(map(len, drops)))
    assert {pair.subset for pair in found} == {"hotels"}


def test_two_sentences_may_become_one(languages):
    joined = Pair("The room is clean. The garden is quiet.", "Этот номер чистый, этот сад тихий.", "hotels")
    pairs = parallel("en", "ru")
    documents = [*pairs, document([pairs[0], joined, pairs[1]])]
    assert align_sentences(documents, languages["en"], languages["ru"])[-2] == joined


@pytest.mark.parametrize("counts", [(0, 0), (0, 3), (1, 90), (90, 1), (200, 3)])
def test_lopsided_documents(languages, counts):
    documents = [Pair("The room is clean. " * counts[0], "Этот номер чистый. " * counts[1])]
    assert len(align_sentences(documents, languages["en"], languages["ru"])) <= min(counts)
