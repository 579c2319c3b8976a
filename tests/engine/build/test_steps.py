"""The steps that need no language model, on a corpus of a few sentences."""

import gzip
import json
import shutil

import pytest

from engine.build.corpora import Corpora
from engine.build.forms import build_forms
from engine.build.jaccard import build_jaccard
from engine.build.senses import fit_senses
from engine.datafiles import DATA
from engine.example import Example
from engine.translator import Translator
from tests.engine.reading import opinion


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(DATA, tmp_path / "data")


def corpora(folder, name, lines):
    (folder / name).parent.mkdir()
    (folder / name).write_bytes(gzip.compress("\n".join(lines).encode()))
    return Corpora(folder)


def test_jaccard_counts_sentences(tmp_path, data):
    sentences = ["部屋が綺麗", "部屋も綺麗で部屋が広い", "綺麗な部屋", "夜景が綺麗", "部屋に入った"]
    build_jaccard(corpora(tmp_path, "corpora/ja-own-sentences.txt.gz", sentences), data, 1)
    (explained,) = Translator(data=data).explain("部屋が綺麗")
    assert explained.related[0].foa == pytest.approx(3 / (4 + 4 - 3), abs=0.001)


def test_the_shipped_forms_are_what_the_tokeniser_gives(tmp_path, data):
    build_forms(Corpora(tmp_path), data, 1)
    shipped, fresh = (json.loads((folder / "built" / "forms.json").read_bytes()) for folder in (DATA, data))
    assert {form: shipped[form] for form in fresh if form in shipped} == {f: fresh[f] for f in shipped if f in fresh}


def test_senses_follow_their_examples(data):
    examples = [Example("夜景が綺麗", 3, 5, "綺麗", sense="clear"), Example("部屋が綺麗", 3, 5, "綺麗", sense="clean")]
    fit_senses(data, examples * 50)
    assert opinion(Translator(data=data), "夜景も綺麗です", "綺麗").sense == "clear"


def test_the_parser_learns_a_treebank_and_one_seed_gives_one_file(tmp_path, data):
    pytest.importorskip("torch")
    from engine.build.parser import build_parser

    row = {"text": "部屋の窓が狭い", "starts": [0, 3, 5], "heads": [2, 2, -1]}
    treebank = corpora(tmp_path, "treebanks/own-train.jsonl.gz", [json.dumps(row)] * 64)
    built = []
    for _ in range(2):
        build_parser(treebank, data, 1)
        built.append((data / "built" / "parser.npz").read_bytes())
    assert Translator(data=data).extractor.extract([row["text"]]).tree.heads.tolist() == [2, 2, 2]
    assert built[0] == built[1]
