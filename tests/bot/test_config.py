import re
from pathlib import Path

import pytest

from bot import config
from bot.config import SettingError, environment, load_settings

TOKEN = {"TELEGRAM_BOT_TOKEN": "1:secret"}
EXAMPLE = Path(__file__).parents[2] / ".env.example"


def test_defaults_are_safe():
    settings = load_settings(TOKEN)
    assert (settings.admin_ids, settings.send_limits, settings.webhook) == (frozenset(), True, None)
    assert "secret" not in repr(settings)


def test_settings_are_read_as_people_write_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.environ", {"LOG_LEVEL": "debug"})
    text = EXAMPLE.read_text().replace("TOKEN=", 'TOKEN="1:secret "').replace("ADMIN_IDS=", "ADMIN_IDS=12, 34,")
    (tmp_path / ".env").write_text(text, encoding="utf-8-sig", newline="\r\n")
    settings = load_settings(environment())
    assert (settings.token, settings.admin_ids, settings.log_level) == ("1:secret", {12, 34}, "DEBUG")


@pytest.mark.parametrize(
    "wrong",
    [
        {"TELEGRAM_BOT_TOKEN": "token: 1:secret"},
        {"ADMIN_IDS": "12;34"},
        {"ALLOWED_IDS": "-5"},
        {"LOG_LEVEL": "loud"},
        {"SEND_LIMITS": "perhaps"},
        {"TELEGRAM_API_URL": "127.0.0.1:8081"},
        {"TELEGRAM_API_URL": "http://127.0.0.1:port"},
        {"WEBHOOK_SECRET": "", "WEBHOOK_URL": "https://example.com"},
        {"WEBHOOK_LISTEN": "8080", "WEBHOOK_URL": "https://example.com", "WEBHOOK_SECRET": "secret"},
    ],
)
def test_a_wrong_setting_is_named(wrong):
    with pytest.raises(SettingError, match=next(iter(wrong))) as refusal:
        load_settings(TOKEN | wrong)
    assert "secret" not in str(refusal.value)


def test_the_example_explains_every_setting():
    names = set(re.findall('"([A-Z]+_[A-Z_]+)"', Path(config.__file__).read_text()))
    assert names == set(re.findall("([A-Z_]+)=", EXAMPLE.read_text()))
