"""What a cell's words say about it: that it is a heading of some kind, or a review."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from engine.japanese.forms import EXACT
from engine.lexicon import read_entries

LONGEST_HEADING = 40

REVIEW_HEADING = re.compile(
    r"(?!no )(\w+[ _-])?(reviews?|comments?|feedback|text|body|content|opinions?|pros|cons|sentences?|remarks?|notes?)"
    r"([ _-]?(text|body|content|ja|jp))?|ja|jp|japanese|日文|日本語"
    r"|[^ぁ-ん]{0,8}[のごお]?(口コミ|クチコミ|くちこみ|レビュー|コメント|感想|意見|本文|お客様の声|テキスト|評論|评论|評價|评价|評語|留言|心得|原文)"
    r"(本文|内容|內容|文|一覧)?|(投稿|回答|評價|评价)?(内容|內容)|自由(記述|記入|回答)欄?|ひとこと|一言|メモ"
    r"|.+の(口コミ|クチコミ|レビュー)|お客様からのコメント|.*ご(感想|意見).*(ください|下さい)。?|(良|よ|悪|わる)(い|かった)(点|ところ)"
)
OTHER_HEADING = re.compile(
    r".*(返信|返答|回覆|回复|reply|replies|(owner|hotel|manage|property).*(respon|answer|comment)|response.?from).*"
    r"|(ホテル|施設|宿|店|お店|オーナー)(から)?の?(コメント|回答)"
    r"|(?!匿名).*(タイトル|件名|標題|标题|title|[名称稱者]|名前|ネーム|name|プラン|住所|address|日付|日時|日期|date|番号)"
    r"|id|no\.?|宿|ホテル|施設|飯店|hotel|author|user|評分|rating|score"
)
"""Of what stands beside the reviews: the hotel's reply, titles, names and so on."""
REMARK = re.compile(r"\s*\(.*\)$")
HIRAGANA = re.compile("[ぁ-ん]")
JAPANESE = re.compile("[ぁ-んァ-ヶｦ-ﾟ一-鿿]")
GRAMMAR = re.compile("(?![のおご])[ぁ-ん、，]|^\\W+$")
"""What a bare noun lacks. It may have a few hiragana: お宿の印象."""
NUMBER = re.compile(r"[+-]?\d[\d\s.,:/年月日TZ+-]*")
SENTENCE = re.compile(r"[。！!]|(です|ます|でした|ました|ません|かった|ない)$")
REVIEW_ENDING = re.compile("(たい|った|した|[◎○〇△×★☆♪\\U0001f300-\\U0001faff])$")
QUESTION = re.compile(r"(ください|下さい|[でま]すか|でしたか)[。？?]?$")
"""A survey's export has its questions for headings."""
ABOUT_REVIEWS = re.compile("口コミ|クチコミ|レビュー|お客様の声|評論|review", re.IGNORECASE)


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()


def has_japanese(cells: Iterable[str]) -> bool:
    return any(map(JAPANESE.search, cells))


def is_review_heading(cell: str) -> bool:
    return _is_heading(REVIEW_HEADING, cell) and not is_other_heading(cell)


def is_other_heading(cell: str) -> bool:
    return _is_heading(OTHER_HEADING, cell)


def is_bare_noun(cell: str) -> bool:
    """Such words could be a heading or a terse review: 宿泊記, 連泊 or Excellent."""
    return len(cell) <= LONGEST_HEADING and not GRAMMAR.search(cell) and not reads_as_review(cell)


def reads_as_review(cell: str) -> bool:
    """A sentence, or words that end in an opinion: コスパ最高, 朝食◎."""
    endings = (cell, cell[-2:], cell[-3:], cell[-4:])
    return bool(SENTENCE.search(cell) or REVIEW_ENDING.search(cell)) or not _opinion_words().isdisjoint(endings)


def _is_heading(pattern: re.Pattern[str], cell: str) -> bool:
    return len(cell) <= LONGEST_HEADING and pattern.fullmatch(REMARK.sub("", fold(cell))) is not None


@cache
def _opinion_words() -> frozenset[str]:
    return frozenset(form.removeprefix(EXACT) for entry in read_entries() for form in entry.forms)
