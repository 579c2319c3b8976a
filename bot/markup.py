"""Messages are written as Telegram's HTML in Traditional Chinese, and put into the reader's script as they leave.

Text from elsewhere enters through `verbatim` or `chinese`, which escape it. `verbatim` also fences it off with a
control character, so that a reader of Simplified Chinese still sees 綺麗 and not 绮丽.
"""

import html
import re
from collections.abc import Iterable, Iterator

from bot.scripts import simplify
from bot.wording import printable

FENCE = "\x02"
TAG = re.compile("</?[a-z]+>")


def verbatim(text: str, longest: int = 40) -> str:
    """Japanese, or anything else that must be shown as it is, on one line."""
    return f"{FENCE}{chinese(text, longest)}{FENCE}"


def chinese(text: str, longest: int = 40) -> str:
    """A translation or a gloss, on one line."""
    return html.escape(printable(clip(text, longest)), quote=False)


def clip(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def marked(text: str, start: int, end: int, longest: int) -> str:
    """The text with a span in bold, cut down around that span."""
    word = clip(text[start:end], longest // 2)
    room = longest - len(word)
    kept_before = min(start, max(room // 2, room - (len(text) - end)))
    before = text[:start] if kept_before == start else "…" + text[start - kept_before + 1 : start]
    after = verbatim(text[end:], room - kept_before) if end < len(text) else ""
    return f"{verbatim(before, longest)}<b>{verbatim(word, longest)}</b>{after}"


def as_html(markup: str, simplified: bool) -> str:
    if not simplified:
        return markup.replace(FENCE, "")
    return "".join(part if index % 2 else simplify(part) for index, part in enumerate(markup.split(FENCE)))


def as_plain(markup: str, simplified: bool) -> str:
    """For buttons and toasts, which take no HTML."""
    return html.unescape(TAG.sub("", as_html(markup, simplified)))


def length(markup: str) -> int:
    """As Telegram counts: in UTF-16 units, after parsing."""
    return len(as_plain(markup, False).encode("utf-16-le")) // 2


def fill_pages(lines: Iterable[str], budget: int) -> Iterator[list[str]]:
    page: list[str] = []
    used = 0
    for line in lines:
        size = length(line) + 1
        if page and used + size > budget:
            yield page
            page, used = [], 0
        page.append(line)
        used += size
    if page:
        yield page
