from engine.build.plain_sentences import plain_sentences
from engine.evaluation.labels import LabelledOpinion, LabelledReview


def sentences(translator, text, opinion, seed=0):
    reviews = [LabelledReview(text, [opinion])]
    return list(plain_sentences(reviews, translator.extractor.segmenter, translator.lexicon, seed))


def test_each_sentence_marks_its_words_and_a_denial_turns_the_polarity(translator):
    praise = LabelledOpinion(3, 8, (0, 2), 1, "meal")
    made = [one for seed in range(30) for one in sentences(translator, "朝食が美味しかった", praise, seed)]
    assert {"朝食は美味しくない", "美味しい朝食"} <= {one.text.rstrip("。！") for one in made}
    for one in made:
        ((start, end, target, polarity, aspect),) = one.opinions
        assert (one.text[start:end], aspect) == ("美味し", "meal")
        assert (one.text[slice(*target)] if target else None) == ("朝食" if "朝食" in one.text else None)
        assert polarity == (-1 if "ない" in one.text or "ません" in one.text else 1)


def test_a_polarity_that_comes_from_the_rest_of_the_sentence_makes_none(translator):
    assert sentences(translator, "部屋が広いとは言えない", LabelledOpinion(3, 5, (0, 2), -1, "room")) == []
