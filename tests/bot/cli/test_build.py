from bot.cli.main import main


def test_a_missing_corpus_is_named_before_any_work(tmp_path, capsys):
    assert main(["build", str(tmp_path)]) == 1
    assert "has no corpora/ja-*-sentences.txt.gz" in capsys.readouterr().err
