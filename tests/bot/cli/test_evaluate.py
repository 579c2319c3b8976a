import csv
import json

import pytest

from bot.cli.main import main

NIGHT_VIEW = {"text": "夜景が綺麗", "start": 3, "end": 5, "word": "綺麗", "sense": "beautiful"}
ROWS = [NIGHT_VIEW | {"text": f"夜景が綺麗な{floor}階の窓"} for floor in range(2, 14)]


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_PATH", str(tmp_path / "bot.db"))


@pytest.fixture
def evaluate(tmp_path, capsys):
    def run(rows, *options):
        (tmp_path / "gold.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        return main(["evaluate", "gold.jsonl", *options]), *capsys.readouterr()

    return run


def test_prints_both_tables_and_a_signature(evaluate, tmp_path):
    status, out, _ = evaluate(ROWS)
    lines = [line.split() for line in out.splitlines()]
    assert status == 0
    assert lines[1] == ["rows", "commonest", "pmi", "pmi-exp", "pmi-exp-d", "paper", "default", "word"]
    assert [(line[0], *line[-2:]) for line in lines[2:5]] == [
        ("12", "1.000", name) for name in ("綺麗", "micro", "macro")
    ]
    assert out.count("bootstrap p") == 5
    assert lines[-1][0] == "Signature:"
    assert "trained on" not in out
    assert not (tmp_path / "bot.db").exists()


def test_errors_are_listed_one_a_line_without_escape_sequences(evaluate):
    wrong = NIGHT_VIEW | {"text": "夜景が綺麗\n\x1b[2J\ud800", "sense": "clean"}
    _, out, _ = evaluate([wrong], "--errors")
    assert "\n綺麗\tclean\tbeautiful\t夜景が【綺麗】  [2J \n" in out
    assert "Nothing is tested on fewer than 10 rows" in out
    assert json.loads(evaluate([wrong], "--json")[1])["errors"][0]["predicted"] == "beautiful"


def test_an_export_in_csv_gives_the_same_figures_as_its_approved_rows(evaluate, tmp_path, capsys):
    export = [row | {"kind": "sense", "status": "approved"} for row in ROWS]
    export += [export[0] | {"sense": "clean", "status": "pending"}, export[0] | {"kind": "not-opinion", "sense": ""}]
    with (tmp_path / "export.csv").open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, export[0])
        writer.writeheader()
        writer.writerows(export)
    assert main(["evaluate", "export.csv", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(evaluate(ROWS, "--json")[1]) | {"passed_over": 1}


def test_says_so_after_learning_from_the_same_file(evaluate):
    evaluate(ROWS[:2])
    assert main(["learn", "gold.jsonl"]) == 0
    assert "The lessons were trained on the sentences of 2 of 12 rows" in evaluate(ROWS)[1]


@pytest.mark.parametrize(
    ("rows", "cause"), [([NIGHT_VIEW, NIGHT_VIEW | {"end": 99}], "line 2"), ([], "no approved row")]
)
def test_a_bad_file_is_refused_in_one_line(evaluate, rows, cause):
    status, out, err = evaluate(rows)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err
