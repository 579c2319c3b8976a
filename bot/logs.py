"""Logging that holds no secret, no name and no review, at any level."""

import logging
import re
import traceback
from collections.abc import Iterable
from types import TracebackType

ExceptionInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]

SILENCED = ("telegram", "aiosqlite", "charset_normalizer")
"""Between them they log the token, whole updates, and the parameters of queries."""


class DiscreetFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = re.compile("|".join(map(re.escape, secrets)))

    def format(self, record: logging.LogRecord) -> str:
        return self._secrets.sub("[secret]", super().format(record))

    def formatException(self, info: ExceptionInfo) -> str:
        """Where it happened and of what type. An exception's message may quote a review."""
        return "\n".join(_causes(info[1]))


def configure_logging(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter([token, token.rpartition(":")[2] or token]))  # a URL may spell the colon %3A
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
    logging.captureWarnings(True)
    for name in SILENCED:
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)


def _causes(error: BaseException | None) -> list[str]:
    if error is None:
        return []
    inner = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__
    return [*_causes(inner), "".join(traceback.format_tb(error.__traceback__)) + type(error).__qualname__]
