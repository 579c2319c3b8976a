import shutil
from concurrent.futures import ThreadPoolExecutor

import orjson
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from engine.analysis import MAX_REVIEW_LENGTH, METHODS, Analysis
from engine.datafiles import DATA
from engine.errors import InputError, TextTooLongError
from engine.translator import Translator
from tests.engine.reading import opinion

PIECES = [
    "部屋",
    "が",
    "綺麗",
    "ｷﾚｲ",
    "ｽｺﾞｲ",
    "高い",
    "ない",
    "大変",
    "に",
    "、",
    "。",
    "\n",
    " ",
    "\0",
    "\ud800",
    "😀",
    "𠮷",
    "ー",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(st.characters(), max_size=4), max_size=25).map("".join)
REVIEWS = ["夜景が綺麗でした。", "", "値段が高い。壁が薄くて眠れなかった。", "……", "スタッフが明るい"]


def test_the_fields_of_an_opinion(translator):
    (found,) = translator.translate("お風呂は綺麗ではない").opinions
    assert (found.start, found.end, found.word, found.sense) == (4, 6, "綺麗", "clean")
    assert (found.translation, found.phrase, found.polarity, found.aspect) == ("乾淨", "不乾淨", -1, "cleanliness")
    assert (found.target.start, found.target.end, found.target.translation) == (0, 3, "浴室")
    assert found.confidence == found.candidates[0].score > 0.8


def test_each_occurrence_is_read_in_its_own_context(translator):
    found = translator.translate("トイレは綺麗で、窓から見える夜景も綺麗でした").opinions
    assert [o.translation for o in found if o.word == "綺麗"] == ["乾淨", "漂亮"]


def test_sentences_that_yield_nothing_are_counted(translator):
    analysis = translator.translate("三月に二人で泊まりました。部屋が狭い。")
    assert [analysis.text[start:end] for start, end in analysis.unread] == ["三月に二人で泊まりました。"]


@given(TEXTS)
@example("おごちゃ混ぜカビだらけ")
def test_any_text_gives_ordered_spans_inside_it(translator, text):
    analysis = translator.translate(text)
    for found in analysis.opinions:
        assert found.sentence in analysis.sentences
        assert 0 <= found.sentence[0] <= found.quote[0] <= found.start < found.end <= found.quote[1] <= len(text)
        assert found.target is None or 0 <= found.target.start < found.target.end <= len(text)
        assert sum(candidate.score for candidate in found.candidates) == pytest.approx(1, abs=0.01)
    assert [o.start for o in analysis.opinions] == sorted(o.start for o in analysis.opinions)
    assert [explained.opinion for explained in translator.explain(text)] == analysis.opinions


def gist(analysis):
    return [(o.start, o.end, o.phrase, o.polarity, o.aspect, o.target, o.quote) for o in analysis.opinions]


@given(st.lists(st.sampled_from(REVIEWS) | TEXTS, max_size=6))
def test_a_review_is_read_the_same_whatever_is_batched_with_it(translator, texts):
    assert [gist(a) for a in translator.translate_many(texts)] == [gist(translator.translate(t)) for t in texts]


def test_threads_can_share_a_translator(translator):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(translator.translate, REVIEWS * 40)) == [translator.translate(t) for t in REVIEWS] * 40


def test_an_analysis_survives_json(translator):
    analysis = translator.translate(REVIEWS[2])
    assert Analysis.from_json(orjson.loads(orjson.dumps(analysis))) == analysis


def test_text_with_no_punctuation_is_read_to_its_end(translator):
    text = "部屋が狭いです" * 1500
    assert [text[o.start : o.end] for o in translator.translate(text).opinions] == ["狭い"] * 1500


def test_a_review_read_in_parts_keeps_its_offsets_and_its_neighbours(translator):
    long = "ｽｺﾞｲ景色。部屋が狭い。" * 800
    before, analysis, after = translator.translate_many([REVIEWS[0], long, REVIEWS[2]])
    assert [long[o.start : o.end] for o in analysis.opinions] == ["ｽｺﾞｲ", "狭い"] * 800
    assert "".join(long[start:end] for start, end in analysis.sentences) == long
    assert [gist(before), gist(after)] == [gist(translator.translate(text)) for text in REVIEWS[:3:2]]
    assert all(explained.related for explained in translator.explain(long))


def test_text_past_the_limit_is_refused(translator):
    with pytest.raises(TextTooLongError, match="100,000"):
        translator.translate("あ" * (MAX_REVIEW_LENGTH + 1))


def test_an_unknown_method_is_named():
    with pytest.raises(InputError, match="'bert'"):
        Translator("bert")


@pytest.mark.parametrize("method", METHODS)
def test_every_method_tells_a_view_from_a_bath(translator, method):
    assert opinion(translator.using(method), "夜景が綺麗", "綺麗").translation == "漂亮"
    assert opinion(translator.using(method), "お部屋もお風呂も綺麗に掃除がされている。", "綺麗").translation == "乾淨"


def test_an_explanation_weighs_features_above_other_words(translator):
    (explained,) = translator.explain("昨日の部屋は綺麗でした")
    room, yesterday = explained.related
    assert (room.word, room.distance, yesterday.word, yesterday.distance) == ("部屋", 1, "昨日", 2)
    assert room.foa > yesterday.foa == pytest.approx(1 / 1500)
    assert max(explained.paper_scores, key=explained.paper_scores.get) == "clean"


def test_an_edit_of_the_lexicon_works_without_a_build(translator, tmp_path):
    data = shutil.copytree(DATA, tmp_path / "data")
    with (data / "lexicon" / "core.tsv").open("a", encoding="utf-8") as file:
        file.write("四角い\tsquare\t0\tn\t方方正正\t不方正\t方形\t形狀是方的\n")
    edited = Translator(data=data)
    assert opinion(edited, "お皿が四角かった", "四角").translation == "方方正正"
    assert edited.data_version != translator.data_version
