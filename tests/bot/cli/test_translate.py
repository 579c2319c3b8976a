import io
import json
import subprocess
import sys

import openpyxl
import pytest

from bot import cores
from bot.cli import translate
from bot.cli.main import main
from engine.analysis import MAX_REVIEW_LENGTH

REVIEW = "朝食が美味しい"
COMMAND = [sys.executable, "-c", "import sys; from bot.cli.main import main; sys.exit(main())", "translate", "--json"]


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_PATH", str(tmp_path / "bot.db"))
    yield
    translate._translator.cache_clear()


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*options, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return main(["translate", *options]), *capsys.readouterr()

    return run


def answers(output):
    return [json.loads(line) for line in output.splitlines()]


def marked(answer):
    return [answer["text"][opinion["start"] : opinion["end"]] for opinion in answer["opinions"]]


def test_one_review(run, tmp_path):
    assert run(REVIEW) == (0, "👍 早餐：好吃\n　朝食が美味しい\n", "")
    assert not list(tmp_path.iterdir())


def test_simplified(run):
    assert run("部屋が広い", "--simplified")[1].startswith("👍 房间：宽")


@pytest.mark.parametrize("method", ["default", "paper"])
def test_explanations(run, method):
    assert "FOA" in run("夜景が綺麗", "--explain", "--method", method)[1]
    [answer] = answers(run("夜景が綺麗", "--explain", "--json", "--method", method)[1])
    assert "夜景" in [related["word"] for related in answer["explanations"][0]["related"]]


def test_one_line_out_for_each_line_in(run):
    lines = [REVIEW, "", " ", f"a\rb\u2028\x85\0{REVIEW}", "", REVIEW]
    status, out, err = run("--json", stdin="\n".join(lines).encode())
    assert (status, err) == (0, "")
    assert [answer["text"] for answer in answers(out)] == lines


def test_reviews_are_numbered_by_their_line(run):
    out = run(stdin=f"{REVIEW}\n\n{REVIEW}\n".encode())[1]
    assert [line for line in out.splitlines() if line.startswith("──")] == [f"── 第 {n} 則：{REVIEW}" for n in (1, 3)]


@pytest.mark.parametrize("damage", [b"\xff", b"\xed\xa0\xbd"])
def test_damage_takes_one_place_and_is_reported(run, damage):
    status, out, err = run("--json", stdin=b"\n" + damage + REVIEW.encode())
    answer = answers(out)[1]
    assert (status, answer["text"], marked(answer)) == (0, "\ufffd" + REVIEW, ["美味しい"])
    assert "line 2 is not valid UTF-8" in err


def test_a_lone_surrogate_in_the_argument(run):
    assert marked(answers(run("\ud83d" + REVIEW, "--json")[1])[0]) == ["美味しい"]


def test_an_overlong_line_keeps_its_place(run):
    status, out, err = run("--json", stdin=("あ" * (MAX_REVIEW_LENGTH + 1) + "\n" + REVIEW).encode())
    refused, answered = answers(out)
    assert (status, marked(answered)) == (1, ["美味しい"])
    assert "100,000" in refused["error"]
    assert "line 1 is too long" in err


def test_a_file_with_two_columns_of_reviews(run, tmp_path):
    (tmp_path / "a.csv").write_bytes(f"良かった点,悪かった点\n{REVIEW},部屋が狭い\n".encode("cp932"))
    status, out, err = run("--file", "a.csv")
    assert (status, out) == (1, "")
    assert "'良かった点', '悪かった点'; pick one with --column" in err
    assert answers(run("--file", "a.csv", "--column", "悪かった点", "--json")[1])[0]["text"] == "部屋が狭い"


def test_a_first_row_that_could_be_a_heading(run, tmp_path):
    (tmp_path / "a.csv").write_bytes(f"宿泊記\n{REVIEW}\n".encode())
    assert run("--file", "a.csv")[2].endswith("or a review (column '1: 宿泊記'); pick one with --column\n")
    assert len(answers(run("--file", "a.csv", "--column", "1: 宿泊記", "--json")[1])) == 2


def test_summary_and_spreadsheet(run, tmp_path):
    stdin = f"{REVIEW}\n={REVIEW}\n".encode()
    assert answers(run("--summary", "--json", stdin=stdin)[1])[0]["aspects"]["meal"]["praise"] == 2
    assert "👍 早餐：好吃（2 則）" in run("--spreadsheet", "out.xlsx", stdin=stdin)[1]
    assert [row[0] for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active.values][1:] == [1, 2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--column", "1"], "--file"),
        (["--file", "missing.txt"], "missing.txt"),
        (["--summary", "--explain"], "single reviews"),
        (["--spreadsheet", "out.csv"], ".xlsx"),
        (["--spreadsheet", "a.xlsx", "--file", "a.xlsx"], "overwrite"),
        (["あ" * (MAX_REVIEW_LENGTH + 1)], "too long"),
    ],
    ids=range(6),
)
def test_refusals_take_one_line(run, tmp_path, options, message):
    (tmp_path / "a.xlsx").touch()
    status, out, err = run(*options)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err


def test_a_waiting_pipe_is_answered_at_once():
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        for text in (REVIEW, ""):
            print(text, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["text"] == text
    assert process.returncode == 0


def test_input_large_enough_for_every_core_keeps_its_order():
    lines = [f"{number} {REVIEW}".ljust(cores.BATCH_CHARACTERS // 4) for number in range(cores.BATCHES_ALONE * 16)]
    done = subprocess.run(COMMAND, input="\n".join(lines), capture_output=True, encoding="utf-8", check=True)
    assert [answer["text"] for answer in answers(done.stdout)] == lines


def test_a_file_given_as_text_or_missing_gets_one_line(run, tmp_path):
    (tmp_path / "reviews.txt").write_text(REVIEW, encoding="utf-8")
    status, output, errors = run("reviews.txt")
    assert (status, output, "--file" in errors) == (1, "", True)
    assert run("--file", "gone.csv") == (1, "", "kuchikomi: gone.csv: No such file or directory\n")
