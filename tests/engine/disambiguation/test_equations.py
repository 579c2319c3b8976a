"""The worked example of the paper's section 3.7: お部屋もお風呂も綺麗に掃除がされている。"""

import numpy as np
import pytest

from engine.disambiguation import equations

FOA = equations.foa(np.array([0.0025, 0.0032, 0.9]), is_feature=np.array([True, True, False]))
ASSOCIATION_T = np.array([[0.5, 0.6], [0.55, 0.45], [0.4, 0.7], [0.35, 0.75]])  # 房間, 屋子, 浴室, 打掃 by 漂亮, 乾淨
TRANSLATION_OF = np.array([0, 0, 1, 2])


def test_section_3_7(translator):
    found = translator.extractor.extract(["お部屋もお風呂も綺麗に掃除がされている。"])
    related = translator.chooser.paper_view(found, np.array([0]), "paper").related
    assert [found.terms.items[term].written for term in related.term] == ["お部屋", "お風呂", "掃除"]
    assert related.distance.tolist() == [3, 2, 2]
    assert related.mu == pytest.approx([0.51] * 3, abs=0.005)

    related.foa = FOA
    weights = related.weights("paper")
    assert weights == pytest.approx([0.34, 0.41, 0.18], abs=0.006)
    sizes = np.bincount(TRANSLATION_OF)[TRANSLATION_OF]
    scores = equations.translation_scores(ASSOCIATION_T, weights[TRANSLATION_OF], sizes, np.zeros(4, int), 1)
    assert scores[0] == pytest.approx([0.409, 0.608], abs=0.0005)


def test_foa_is_a_lower_bound():
    assert equations.foa(np.array([0.0, 0.2, 0.2]), np.array([True, True, False])).tolist() == [1 / 1500, 0.2, 1 / 1500]


def test_jaccard_and_pmi():
    assert equations.jaccard(np.array([2]), np.array([4]), np.array([8])).tolist() == [0.2]
    assert equations.pmi_exp(equations.pmi(np.array([0.4]), np.array([0.1]))) == pytest.approx([np.e**2])
