"""Votes that take typing: a translation that was not offered, and a word that the bot missed."""

import re
from dataclasses import replace

from bot import texts
from bot.handlers.corrections import cast, load_word
from bot.handlers.reviews import load
from bot.markup import chinese, marked, verbatim
from bot.meanings import headword, is_opposite, meaning
from bot.prompts import LONGEST_ANSWER, Prompt, one_line, open_prompt, put_prompt, take_prompt
from bot.scripts import in_traditional
from bot.shown import Shown
from bot.turn import Refusal, Turn
from bot.views.review import review_page
from bot.views.word import LONGEST_SENTENCE, missed_polarity_view
from engine.analysis import Opinion, Span
from engine.opinions.phrasing import bare
from storage.items import Answer, Occurrence

ADDRESS = re.compile(r"://|[a-z0-9]\.[a-z]{2}|@[a-z]", re.IGNORECASE)
"""Telegram makes a link of example.com and of @name too."""


def ask_translation(turn: Turn, review_id: int, start: int) -> None:
    shown, opinion = load_word(turn, review_id, start)
    put_prompt(turn, Prompt("translation", review_id, turn.event.message_id, start))
    turn.ask(_question(shown, opinion))


def ask_missed(turn: Turn, review_id: int) -> None:
    load(turn, review_id)
    put_prompt(turn, Prompt("missed word", review_id, turn.event.message_id))
    turn.ask(texts.ASK_MISSED)


def take_answer(turn: Turn, prompt: Prompt) -> None:
    if prompt.wants == "translation":
        _take_translation(turn, prompt)
    elif prompt.wants == "missed word":
        _take_missed_word(turn, prompt)
    else:
        _take_missed_translation(turn, prompt, turn.event.text)


def finish_missed(turn: Turn, number: int, polarity: int) -> None:
    prompt = open_prompt(turn)
    if prompt is None or prompt.wants != "missed polarity" or prompt.number != number or polarity not in (-1, 1):
        raise Refusal(texts.STALE_BUTTON)
    take_prompt(turn)
    shown = load(turn, prompt.review_id)
    occurrence = _occurrence(turn, shown, (prompt.start, prompt.end))
    cast(turn, shown, occurrence, Answer("missed", None, prompt.translation, polarity), verbatim(occurrence.word))
    _show_saved(turn, prompt)


def _question(shown: Shown, opinion: Opinion) -> str:
    question = texts.ASK_TRANSLATION if opinion.frame == "plain" else texts.ASK_BARE_TRANSLATION
    return question.format(
        word=verbatim(shown.word(opinion)), bare=chinese(opinion.translation), phrase=chinese(opinion.phrase)
    )


def _take_translation(turn: Turn, prompt: Prompt) -> None:
    shown, opinion = load_word(turn, prompt.review_id, prompt.start)
    occurrence, lexicon = shown.occurrence(opinion), turn.translator.lexicon
    meant = meaning(_translation(turn, prompt, turn.event.text), opinion, lexicon)
    if is_opposite(meant, shown.as_given(opinion) or opinion, lexicon):  # a vote on polarity is about to go
        put_prompt(turn, prompt)
        raise Refusal(texts.OPPOSITE.format(typed=chinese(meant)) + _question(shown, opinion))
    offered = next((candidate for candidate in occurrence.candidates if candidate[1] == meant), None)
    answer = Answer("sense", *offered) if offered else Answer("typed", None, meant)
    cast(turn, shown, occurrence, answer, verbatim(shown.word(opinion)))
    _show_saved(turn, prompt)


def _take_missed_word(turn: Turn, prompt: Prompt) -> None:
    """Takes the translation too, if it follows in the same message: カビ 發霉."""
    shown, text = load(turn, prompt.review_id), turn.event.text.strip()
    word, *rest = [text] if text in shown.given.text else re.split(r"\s*[\s=＝:：→]\s*", text, maxsplit=1)
    spans = _find(shown, word.strip("「」"))
    if not spans:
        put_prompt(turn, prompt)
        raise Refusal(texts.MISSED_NOT_FOUND.format(longest=LONGEST_ANSWER))
    found = shown.analysis.opinions
    free = [(start, end) for start, end in spans if not any(one.overlaps(start, end) for one in found)]
    if not free:
        raise Refusal(texts.MISSED_ALREADY_FOUND)
    prompt = replace(prompt, wants="missed translation", start=free[0][0], end=free[0][1])
    if rest:
        _take_missed_translation(turn, prompt, rest[0])
        return
    occurrence = _occurrence(turn, shown, free[0])
    put_prompt(turn, prompt)
    question = texts.ASK_MISSED_TRANSLATION.format(word=verbatim(occurrence.word))
    turn.ask(f"{marked(*occurrence[:3], LONGEST_SENTENCE)}\n\n{question}")


def _take_missed_translation(turn: Turn, prompt: Prompt, text: str) -> None:
    word = load(turn, prompt.review_id).given.text[prompt.start : prompt.end]
    translation = bare(_translation(turn, prompt, text), "plain")  # a negation is learned with the word
    put_prompt(turn, replace(prompt, wants="missed polarity", translation=translation, number=turn.errand.id))
    turn.reply(missed_polarity_view(word, translation, turn.errand.id))


def _translation(turn: Turn, prompt: Prompt, text: str) -> str:
    """What is stored is always Traditional."""
    line = one_line(text)
    if line is None or ADDRESS.search(line):
        put_prompt(turn, prompt)
        raise Refusal(texts.BAD_TRANSLATION.format(longest=LONGEST_ANSWER))
    return in_traditional(line, turn.user.simplified)


def _find(shown: Shown, word: str) -> list[Span]:
    """Where the word stands, within one sentence."""
    if not 0 < len(word) <= LONGEST_ANSWER:
        return []
    pattern = re.compile(re.escape(word))
    return [match.span() for span in shown.given.sentences for match in pattern.finditer(shown.given.text, *span)]


def _occurrence(turn: Turn, shown: Shown, span: Span) -> Occurrence:
    text = shown.given.text
    start, end = next(sentence for sentence in shown.given.sentences if sentence[0] <= span[0] < sentence[1])
    place = text[start:end], span[0] - start, span[1] - start
    return Occurrence(*place, headword(*place, turn.translator.extractor.segmenter))


def _show_saved(turn: Turn, prompt: Prompt) -> None:
    """The reply has scrolled up behind the questions, so it is shown again as well as brought up to date."""
    shown = load(turn, prompt.review_id)
    page = review_page(shown, shown.page_of(prompt.start), turn.user.simplified)
    if prompt.message_id:
        turn.edit(prompt.message_id, page)
    turn.show(page)
