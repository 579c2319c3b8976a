"""The examples in the README and in the page on the command line are what the product does."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from bot.cli.main import COMMANDS, main

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
MANUAL = ROOT / "docs" / "cli-and-api.md"


def test_the_python_examples():
    result = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert result.attempted > 0 == result.failed


def test_the_console_example(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    command, output = re.search(r"```console\n\$ kuchikomi (.*?)\n(.*?)```", MANUAL.read_text("utf-8"), re.S).groups()
    assert main(shlex.split(command)) == 0
    assert capsys.readouterr().out == output


def test_every_command_is_listed():
    assert [name for name in COMMANDS if f"`{name}" not in MANUAL.read_text("utf-8")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    paths = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [path for path in paths if not (page.parent / path).exists()] == []
