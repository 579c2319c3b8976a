import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.japanese.text import LONGEST_SENTENCE, normalise, split_sentences
from engine.japanese.tokens import tokenise
from engine.japanese.words import Segmenter

SEGMENTER = Segmenter()


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("広い。安い！ 近い", ["広い。", "安い!", "近い"]),
        ("1.5倍です.次は朝食", ["1.5倍です.", "次は朝食"]),
        ("「最高！」と思った。", ["「最高!」と思った。"]),
        ("●狭い●暗い\r\n\r\n高い😀😀また来ます", ["狭い", "暗い", "高い😀😀", "また来ます"]),
        ("。" * 50_000, []),
        ("。。。 123 !!", []),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_sentences(text, sentences):
    regular, _ = normalise(text)
    assert [regular[start:end] for start, end in split_sentences(regular)] == sentences


def test_a_long_run_is_cut_at_a_comma():
    spans = list(split_sentences("部屋が狭く、" * 200))
    assert all(end - start <= LONGEST_SENTENCE and end % 6 == 0 for start, end in spans)
    assert spans[-1][1] == 1200


@pytest.mark.parametrize(
    ("written", "key"),
    [
        *((spelling, "凄い") for spelling in ("スゴイ", "ｽｺﾞｲ", "すごーい", "すごーーーい", "すっごい", "すこ\u3099い")),
        *((spelling, "奇麗") for spelling in ("綺麗", "きれい", "キレイ", "ｷﾚｲ", "綺\u200b麗")),
        ("ショボイ", "しょぼい"),
        ("使える", "使う+能"),
    ],
)
def test_spellings_share_a_key_and_keep_their_offsets(written, key):
    text = f"ｶﾞ\0\ud800 𠮷、{written}。"
    tokens = tokenise(SEGMENTER, [text])
    at = tokens.keys.index(key)
    assert text[tokens.start[at] : tokens.end[at]] == written


@given(st.text(st.characters() | st.sampled_from("ｶﾞﾞー〜 \0\t\r。あ\u200b"), max_size=40))
def test_words_lie_in_order_within_their_text(text):
    tokens = tokenise(SEGMENTER, [text])
    offsets = [offset for span in zip(tokens.start, tokens.end, strict=True) for offset in span]
    assert offsets == sorted(offsets)
    assert all(0 <= offset <= len(text) for offset in offsets)
