"""Votes cast with buttons: tap a word, then what is right."""

from bot import texts
from bot.handlers.reviews import load
from bot.shown import Shown
from bot.turn import Refusal, Turn
from bot.views.review import review_page
from bot.views.word import answer_label, glosses, word_menu, word_name
from engine.analysis import Opinion
from storage import users, votes
from storage.items import Answer, Occurrence


def open_word(turn: Turn, review_id: int, start: int) -> None:
    shown, opinion = load_word(turn, review_id, start)
    menu = word_menu(shown, opinion, turn.user.simplified)
    if turn.event.private:
        turn.show(menu)
    else:
        turn.toast(f"{word_name(shown, opinion, turn.user.simplified)} — {glosses(opinion)}")
        turn.show_keyboard(menu)


def go_back(turn: Turn, review_id: int, start: int) -> None:
    """Shows the page that the word is now on."""
    shown = load(turn, review_id)
    page = review_page(shown, shown.page_of(start), turn.user.simplified)
    if turn.event.private:
        turn.show(page)
    else:
        turn.show_keyboard(page)


def choose_sense(turn: Turn, review_id: int, start: int, index: int) -> None:
    shown, opinion = load_word(turn, review_id, start)
    candidates = shown.occurrence(opinion).candidates
    if index not in range(len(candidates)):
        raise Refusal(texts.STALE_BUTTON)
    _vote(turn, shown, opinion, Answer("sense", *candidates[index]))


def choose_polarity(turn: Turn, review_id: int, start: int, polarity: int) -> None:
    if polarity not in (-1, 1):
        raise Refusal(texts.STALE_BUTTON)
    _vote(turn, *load_word(turn, review_id, start), Answer("polarity", polarity=polarity))


def deny_opinion(turn: Turn, review_id: int, start: int) -> None:
    _vote(turn, *load_word(turn, review_id, start), Answer("not-opinion"))


def withdraw(turn: Turn, review_id: int, start: int) -> None:
    shown, opinion = load_word(turn, review_id, start)
    votes.withdraw(turn.db, turn.user.id, shown.occurrence(opinion))
    turn.toast(texts.WITHDRAWN.format(word=word_name(shown, opinion, turn.user.simplified)))
    go_back(turn, review_id, start)


def confirm_page(turn: Turn, review_id: int, page: int) -> None:
    """Confirms the words that the user has in view. Those already voted on keep their vote."""
    shown = load(turn, review_id)
    if page not in range(len(shown.pages)):
        raise Refusal(texts.STALE_BUTTON)
    for occurrence in map(shown.occurrence, shown.on_page(page)):
        if occurrence.candidates and not votes.find(turn.db, turn.user.id, occurrence):
            _store(turn, shown, occurrence, Answer("sense", *occurrence.candidates[0]))
    turn.toast(texts.SAVED)
    if turn.event.private:
        turn.show(review_page(load(turn, review_id), page, turn.user.simplified))


def load_word(turn: Turn, review_id: int, start: int) -> tuple[Shown, Opinion]:
    shown = load(turn, review_id)
    opinion = shown.opinion_at(start)
    if opinion is None:
        raise Refusal(texts.STALE_BUTTON)
    return shown, opinion


def cast(turn: Turn, shown: Shown, occurrence: Occurrence, answer: Answer, name: str) -> None:
    """A user who corrects the polarity and then the translation expects both to stand, so is told that one does."""
    earlier = votes.find(turn.db, turn.user.id, occurrence)
    _store(turn, shown, occurrence, answer)
    saved = texts.SAVED_VOTE.format(word=name, answer=answer_label(answer))
    if earlier and not earlier.confirmation and earlier.answer.kind != answer.kind:
        turn.tell(texts.REPLACED.format(saved=saved, earlier=answer_label(earlier.answer)))
    else:
        turn.toast(saved)


def _store(turn: Turn, shown: Shown, occurrence: Occurrence, answer: Answer) -> None:
    if turn.user.votes >= users.MAX_VOTES and not votes.find(turn.db, turn.user.id, occurrence):
        raise Refusal(texts.VOTES_FULL)
    votes.cast(turn.db, turn.user.id, shown.review, occurrence, answer)


def _vote(turn: Turn, shown: Shown, opinion: Opinion, answer: Answer) -> None:
    if shown.as_given(opinion) is None:
        raise Refusal(texts.STALE_BUTTON)
    cast(turn, shown, shown.occurrence(opinion), answer, word_name(shown, opinion, turn.user.simplified))
    go_back(turn, shown.review.id, opinion.start)
