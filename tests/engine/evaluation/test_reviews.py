from engine.evaluation.coverage import adjective_coverage, target_coverage
from engine.evaluation.labels import read_review_labels, text_hash
from engine.evaluation.reviews import score_reviews

TEXT = "部屋が狭い。朝食が美味しい。駅から近い。三月に泊まった。"


def test_reviews_are_scored_against_labels_found_by_hash(translator, tmp_path):
    labels = "3-5:0-2:-1:room 9-13:0-2:-1:bath 20-22::-1:overall"  # agreed; the opposite; not found
    (tmp_path / "a.tsv").write_text(f"hash\topinions\n{text_hash(TEXT)}\t{labels}\n{'0' * 12}\t\n", "utf-8")
    (review,) = read_review_labels(tmp_path, [TEXT])
    assert score_reviews([review], [translator.translate(TEXT)]) == {
        **{"recall": 1 / 3, "precision": 2 / 3, "complaints": 1 / 3, "backwards": 1 / 3},
        **{"target": 1 / 2, "aspect": 1 / 2},
    }


def test_coverage_names_what_is_missing(translator):
    adjectives = adjective_coverage(translator, ["部屋は綺麗ではない", "あんな"])
    assert (adjectives.share, list(adjectives.missing)) == (0.5, ["あんな"])
    targets = target_coverage(translator, ["部屋が狭い", "ズンドコベロンチョが汚い"])
    assert (targets.share, list(targets.missing)) == (0.5, ["ズンドコベロンチョ"])
