import pytest

from tests.engine.reading import opinion


@pytest.mark.parametrize(
    ("text", "word", "phrase", "polarity"),
    [
        ("部屋はあまり綺麗ではありませんでした", "綺麗", "不太乾淨", -1),
        ("部屋は清潔とは言えない", "清潔", "不乾淨", -1),
        ("料理は全然美味しくなかった", "美味し", "一點也不好吃", -1),
        ("通路が少し狭い", "狭い", "有點窄", -1),
        ("味噌汁がしょっぱすぎる", "しょっぱ", "太鹹", -1),
        ("もっと安くしてほしい", "安く", "希望再便宜一點", -1),
        ("棚があれば良かった", "良かっ", "有的話會更好", -1),
        ("臭いがなければ最高でした", "最高", "沒有的話就棒極了", -1),
        ("電車の音は気になりませんでした", "気にな", "不會在意", 1),
        ("朝食がとても美味しかった", "美味し", "非常好吃", 1),
        ("少し高いのではないかと思います", "高い", "有點貴", -1),
        ("掃除をした方が良いと思います", "良い", "改善的話會更好", -1),
        ("浴室が広ければ完璧でした", "広けれ", "希望再寬敞一點", -1),
        ("特に気になる点はありません", "気にな", "不會在意", 1),
        ("廊下は暗いので見えない", "暗い", "暗", -1),
        ("線路が近くて眠れない", "近く", "近", -1),
        ("マットレスは硬すぎず快適でした", "硬", "不會太硬", 1),
        ("大きい部屋ではありません", "大きい", "不大", -1),
        ("清潔な部屋ではなかった", "清潔", "不乾淨", -1),
        ("部屋は広い方がいいです", "広い", "希望再寬敞一點", -1),
        ("浴槽の掃除をしっかりしてください", "しっかり", "希望再確實一點", -1),
        ("冷蔵庫がありません", "ありま", "沒有", -1),
        ("天井にカビが生えていた", "カビ", "發霉", -1),
        ("シャワーのお湯がなかなか出ませんでした", "出ま", "沒有熱水", -1),
    ],
)
def test_the_phrase_keeps_negation_degree_and_wish(translator, text, word, phrase, polarity):
    found = opinion(translator, text, word)
    assert (found.phrase, found.polarity) == (phrase, polarity)


@pytest.mark.parametrize(
    ("text", "word", "polarity"),
    [
        ("豪華な朝食。", "豪華", 1),
        ("親切なスタッフ", "親切", 1),
        ("料金が高い", "高い", -1),
        ("コスパが高い", "高い", 1),
        ("肉が少ない", "少ない", -1),
        ("人が少なくて快適でした", "少なく", 1),
        ("早い時間に着いた", "早い", 0),
        ("浴槽に髪の毛が落ちていた", "髪の毛", -1),
        ("フロントで三十分も待たされた", "待たさ", -1),
        ("温泉に癒されました", "癒さ", 1),
        ("二度と行かない", "行か", -1),
        ("部屋は狭いが、立地は良い", "良い", 1),
    ],
)
def test_polarity_is_what_the_reviewer_means(translator, text, word, polarity):
    assert opinion(translator, text, word).polarity == polarity


@pytest.mark.parametrize(
    "text",
    [
        "料理が美味しいと聞いて予約しました",
        "【お得な朝食付きプラン】で宿泊しました",
        "良かった点：特になし",
        "棚があると嬉しいです",
    ],
)
def test_hearsay_plan_titles_and_wishes_are_not_praise(translator, text):
    assert [o.word for o in translator.translate(text).opinions if o.polarity > 0] == []


@pytest.mark.parametrize(
    ("text", "words"),
    [("大変満足", ["満足"]), ("大変お世話になりました", []), ("階段が大変でした", ["大変"]), ("すごく広い", ["広い"])],
)
def test_a_word_of_degree_is_no_opinion(translator, text, words):
    assert [o.word for o in translator.translate(text).opinions] == words


@pytest.mark.parametrize(
    ("text", "aspect"),
    [
        ("隣の声がうるさい", "noise"),
        ("浴槽が汚い", "cleanliness"),
        ("駅から近い", "location"),
        ("駐車場が狭い", "facility"),
    ],
)
def test_aspects(translator, text, aspect):
    assert [o.aspect for o in translator.translate(text).opinions] == [aspect]


@pytest.mark.parametrize(
    ("text", "word", "translation"),
    [
        ("入口の先に郵便局が見えてきます", "見え", "看得到"),
        ("何を食べようか迷ってから注文しました", "迷っ", "難以抉擇"),
    ],
)
def test_a_word_with_several_senses_is_listed_where_it_judges_nothing(translator, text, word, translation):
    found = opinion(translator, text, word)
    assert (found.polarity, found.translation) == (0, translation)


def test_a_chinese_review_is_left_unread(translator):
    analysis = translator.translate("房間很清潔，態度親切，交通便利")
    assert (analysis.opinions, len(analysis.unread)) == ([], 1)
    assert opinion(translator, "清潔感満点", "清潔").polarity == 1


def test_english_is_not_read_but_an_english_word_in_japanese_is(translator):
    assert translator.translate("The room was not too good").opinions == []
    assert opinion(translator, "朝食がgoodでした", "good").polarity == 1


@pytest.mark.parametrize(
    ("text", "word", "label"),
    [
        ("部屋も廊下も汚かった", "汚", "房間、走廊"),
        ("立地、朝食ともに満足です", "満足", "地點、早餐"),
        ("駅から近く、部屋も広い", "広い", "房間"),
        ("朝食も種類が少ない", "少ない", "種類"),
        ("隣の部屋の声がうるさい", "うるさい", "隔壁房間說話聲"),
        ("3階の部屋は狭い", "狭い", "房間"),
    ],
)
def test_the_label_names_all_that_is_judged(translator, text, word, label):
    assert opinion(translator, text, word).target.label == label


def test_the_quote_runs_from_the_target_to_the_end_of_the_predicate(translator):
    text = "昨日泊まりましたが、フロントの対応が冷たかった。"
    found = opinion(translator, text, "冷た")
    assert (text[slice(*found.quote)], found.target.owner) == ("フロントの対応が冷たかった", "櫃檯")
