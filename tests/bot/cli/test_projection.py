import json
from pathlib import Path

import pytest

from bot.cli.main import main
from tests.engine.projection.reviews import lexicon, parallel

PROJECT = "project pairs.tsv --lexicon en.tsv --source en --target ru --output ru.tsv"
CLASSIFY = "classify labelled.tsv --lexicon ru.tsv --language ru"


def write(name, *rows):
    Path(name).write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("pairs.tsv", ("en", "ru", "domain"), *parallel("en", "ru"))
    write("en.tsv", ("word", "label"), *lexicon("en").items())
    write("labelled.tsv", ("label", "text"), ("Positive", "Чистые комнаты"), ("negative", "Тесная и грязная"))


@pytest.mark.parametrize("options", ["", "--documents --merge-by domain"])
def test_a_projected_lexicon_classifies_reviews(capsys, options):
    assert main(f"{PROJECT} {options}".split()) == 0
    header, *rows = (line.split("\t") for line in Path("ru.tsv").read_text("utf-8").splitlines())
    assert header == ["word", "label", "sources", "p_target_given_source", "p_source_given_target", "count"]
    assert {row[0]: row[1] for row in rows} == lexicon("ru")
    assert "aligning words" in capsys.readouterr().err

    assert main([*CLASSIFY.split(), "--json"]) == 0
    methods = json.loads(capsys.readouterr().out)["methods"]
    assert (methods["frequency_voting"]["macro_f1"], methods["commonest_class"]["accuracy"]) == (1, 0.5)
    assert main(CLASSIFY.split()) == 0
    assert "perceptron delta tfidf" in capsys.readouterr().out


def test_a_malformed_line_is_named_and_nothing_is_written(capsys, tmp_path):
    write("pairs.tsv", ("en", "ru"), ("good", "хороший"), ("alone",))
    assert main(PROJECT.split()) == 1
    assert "pairs.tsv: line 3" in capsys.readouterr().err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["en.tsv", "labelled.tsv", "pairs.tsv"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (f"{PROJECT} --merge-by site", "must name en, ru, site"),
        (f"{PROJECT} --target en", "different languages"),
        (f"{PROJECT} --output en.tsv", "overwrite"),
        (CLASSIFY, "line 2: the label is 'neutral'"),
    ],
)
def test_refusals(capsys, command, message):
    write("ru.tsv", ("word", "label"), ("обычный", "neutral"))
    assert main(command.split()) == 1
    assert message in capsys.readouterr().err


def test_proposals_leave_out_the_words_that_we_have(capsys):
    invented = [("房间是腥臭的。", "部屋はガビョーンです。", ""), ("早餐是腥臭的。", "朝食はガビョーンです。", "")] * 3
    write("pairs.tsv", ("zh", "ja", "domain"), *parallel("zh", "ja"), *invented)
    write("zh.tsv", ("word", "label"), ("便宜", "positive"), ("腥臭", "negative"))
    assert main(["propose", "pairs.tsv", "--lexicon", "zh.tsv"]) == 0
    rows = [line.split("\t") for line in capsys.readouterr().out.splitlines()]
    assert [row[0] for row in rows if row[1] == "new-word"] == ["ガビョーン"]
