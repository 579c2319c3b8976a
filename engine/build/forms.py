"""Notes the keys of every headword, so that the engine need not tokenise them when it starts."""

from pathlib import Path

import orjson

from engine.build.corpora import Corpora
from engine.glossary import Glossary
from engine.japanese.forms import Forms
from engine.japanese.words import Segmenter
from engine.lexicon import read_entries


def build_forms(corpora: Corpora, data: Path, seed: int) -> None:
    forms = Forms(Segmenter(), data)
    forms.noted.clear()
    Glossary(data, forms)
    for entry in read_entries(data):
        for form in entry.forms:
            forms.keys(form)
    forms.path.write_bytes(orjson.dumps(forms.noted, option=orjson.OPT_SORT_KEYS))
