from engine.lexicon import Entry, Sense, read_entries
from engine.projection.opinion_words import OpinionWords
from engine.projection.proposals import format_proposals, propose
from tests.engine.projection.reviews import parallel

CHINESE = [("乾淨", "positive"), ("安靜", "positive"), ("危險", "negative")]
OURS = [
    Entry("清潔", [Sense("clean", 1, True, "整潔", "不整潔", synonyms="乾淨")], ["清潔"]),
    Entry("しずか", [Sense("quiet", 1, True, "寧靜", "不寧靜")], ["しずか"]),
]


def test_only_what_is_lacking_is_proposed_in_the_lexicons_format(languages, tmp_path):
    proposals = propose(parallel("zh", "ja"), OpinionWords(CHINESE, languages["zh"]), OURS)
    assert proposals[0].links >= proposals[1].links

    (tmp_path / "lexicon").mkdir()
    (tmp_path / "lexicon" / "proposed.tsv").write_text(format_proposals(proposals), "utf-8")
    assert {entry.word: entry.senses for entry in read_entries(tmp_path)} == {
        "危険": [Sense("new-word", -1, False, "危險", "不會危險")],
        "しずか": [Sense("new-translation-1", 1, False, "安靜", "不安靜")],
    }
