import numpy as np
import pytest

from engine.datafiles import DATA, load_arrays
from engine.evaluation.parsing import head_accuracy, read_treebank
from engine.japanese.parser import Parser
from engine.network import Network

FIGURE_1 = "お部屋の照明の照度は大変明るいです!"


def test_the_papers_figure_1(translator):
    found = translator.extractor.extract([FIGURE_1])
    assert found.tokens.start[found.tree.chunks.first].tolist() == [0, 4, 7, 10, 12]
    assert found.tree.heads.tolist() == [1, 2, 4, 4, 4]
    nouns = np.array([found.tokens.keys.index(word) for word in ("照度", "照明", "部屋")])
    assert found.tree.distance(nouns, np.full(3, found.tokens.keys.index("明るい"))).tolist() == [1, 2, 3]


@pytest.mark.parametrize("gold_chunks", [True, False])
def test_accuracy_is_the_share_of_heads_that_agree(translator, gold_chunks):
    rows = [{"text": FIGURE_1, "starts": [0, 4, 7, 10, 12], "heads": [2, 2, 4, 4, -1]}]
    extractor, parser = translator.extractor, Parser(Network(load_arrays(DATA, "parser")))
    treebank = read_treebank(extractor.segmenter, rows)
    assert head_accuracy(parser, extractor.vocabulary, treebank, gold_chunks=gold_chunks) == 0.75


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("従業員が露天風呂を洗った", ["従業員", "露天風呂", "洗う"]),
        ("お手洗いのことで聞きやすい", ["お手洗い", "聞きやすい"]),
        ("Wi-Fiの速さ", ["Wi-Fi", "速さ"]),
    ],
)
def test_compounds_are_joined_and_stop_words_dropped(translator, text, terms):
    assert [term.written for term in translator.extractor.extract([text]).terms.items] == terms
