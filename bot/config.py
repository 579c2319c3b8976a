"""Settings, from the environment or from `.env` in the working folder. The environment wins."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from engine.errors import InputError

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")


class SettingError(InputError):
    """A setting is missing or wrong. The message names it, and never repeats a secret."""


@dataclass(frozen=True, slots=True)
class Webhook:
    url: str
    secret: str = field(repr=False)
    host: str
    port: int


@dataclass(frozen=True, slots=True)
class Settings:
    token: str = field(repr=False)
    database_path: Path
    admin_ids: frozenset[int]
    allowed_ids: frozenset[int]
    """Empty when anyone may use the bot."""
    api_url: str
    log_level: str
    send_limits: bool
    webhook: Webhook | None

    def allows(self, user_id: int) -> bool:
        return not self.allowed_ids or user_id in self.allowed_ids or user_id in self.admin_ids


def environment() -> dict[str, str]:
    """A setting that is empty counts as not given."""
    given: dict[str, str | None] = {}
    if Path(".env").is_file():
        from dotenv import dotenv_values  # `translate` starts sooner without it

        try:
            given |= dotenv_values(".env", encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise SettingError(".env is not UTF-8 text: save it again as UTF-8") from None
    return {name: value.strip() for name, value in (given | os.environ).items() if value and value.strip()}


def database_path(values: Mapping[str, str]) -> Path:
    return Path(values.get("DATABASE_PATH", "kuchikomi.db")).expanduser()


def load_settings(values: Mapping[str, str]) -> Settings:
    return Settings(
        token=_token(values),
        database_path=database_path(values),
        admin_ids=_ids(values, "ADMIN_IDS"),
        allowed_ids=_ids(values, "ALLOWED_IDS"),
        api_url=_url(values.get("TELEGRAM_API_URL", "https://api.telegram.org"), "TELEGRAM_API_URL").rstrip("/"),
        log_level=_choice(values, "LOG_LEVEL", LOG_LEVELS, "INFO"),
        send_limits=_choice(values, "SEND_LIMITS", ("ON", "OFF"), "ON") == "ON",
        webhook=_webhook(values) if "WEBHOOK_URL" in values else None,
    )


def _token(values: Mapping[str, str]) -> str:
    token = values.get("TELEGRAM_BOT_TOKEN")
    if token is None:
        raise SettingError("TELEGRAM_BOT_TOKEN is not set: get a token from @BotFather and put it in .env")
    if not re.fullmatch(r"[\w:-]+", token, re.ASCII):
        raise SettingError("TELEGRAM_BOT_TOKEN is not a token: copy it again from @BotFather, with nothing around it")
    return token


def _ids(values: Mapping[str, str], name: str) -> frozenset[int]:
    ids = [part.strip() for part in values.get(name, "").split(",") if part.strip()]
    if not all(re.fullmatch("[1-9][0-9]{0,17}", part) for part in ids):
        raise SettingError(f"{name} must be numeric user ids with commas between, such as 1234,5678 (see /id)")
    return frozenset(map(int, ids))


def _choice(values: Mapping[str, str], name: str, choices: tuple[str, ...], default: str) -> str:
    choice = values.get(name, default).upper()
    if choice not in choices:
        raise SettingError(f"{name} must be one of {', '.join(choices)}")
    return choice


def _url(url: str, name: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url
    except ValueError:
        pass
    raise SettingError(f"{name} must be an address that starts with http:// or https://")


def _webhook(values: Mapping[str, str]) -> Webhook:
    secret = values.get("WEBHOOK_SECRET", "")
    if not re.fullmatch(r"[\w-]{1,256}", secret, re.ASCII):
        raise SettingError("WEBHOOK_URL needs WEBHOOK_SECRET: 1 to 256 random letters, digits, _ or -")
    host, _, port = values.get("WEBHOOK_LISTEN", "127.0.0.1:8080").rpartition(":")
    if not (host and re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 65536):
        raise SettingError("WEBHOOK_LISTEN must be an address and a port, such as 127.0.0.1:8080")
    return Webhook(_url(values["WEBHOOK_URL"], "WEBHOOK_URL"), secret, host.strip("[]"), int(port))
