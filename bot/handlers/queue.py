"""Admins go through the votes, and can change what they decided."""

from bot import texts
from bot.buttons import View
from bot.handlers.admin import set_blocked
from bot.turn import Refusal, Turn
from bot.views import queue as views
from storage import decisions, items, users, votes
from storage.decisions import Verdict
from storage.items import Answer, Item

LAST_PAGE = 1_000_000


def start(turn: Turn) -> None:
    turn.show(_following(turn, None))


def show_item(turn: Turn, item_id: int) -> None:
    item = items.get(turn.db, item_id)
    turn.show(_card(turn, item) if item else _following(turn, None))


def skip(turn: Turn, item_id: int) -> None:
    turn.show(_following(turn, items.get(turn.db, item_id)))


def approve(turn: Turn, item_id: int, fingerprint: int) -> None:
    _decide_as_shown(turn, item_id, fingerprint, "approved")


def reject(turn: Turn, item_id: int, fingerprint: int) -> None:
    _decide_as_shown(turn, item_id, fingerprint, "rejected")


def keep(turn: Turn, item_id: int, fingerprint: int) -> None:
    """Closes the votes that came after a decision, and leaves that decision as it is."""
    decision = decisions.of_item(turn.db, item_id)
    if decision is None:
        raise Refusal(texts.STALE_BUTTON)
    _decide_as_shown(turn, item_id, fingerprint, decision.status)


def list_decisions(turn: Turn, page: int = 0) -> None:
    page = min(max(page, 0), LAST_PAGE)
    size = views.DECISIONS_A_PAGE
    turn.show(views.decision_list(decisions.latest(turn.db, size + 1, page * size), page))


def list_voters(turn: Turn, item_id: int) -> None:
    item = items.get(turn.db, item_id)
    if item is None:
        raise Refusal(texts.STALE_BUTTON)
    turn.show(views.voter_list(item, votes.voters(turn.db, item_id), users.pseudonyms(turn.db)))


def block_voter(turn: Turn, item_id: int, user_id: int) -> None:
    set_blocked(turn, user_id, True)
    item = items.get(turn.db, item_id)
    turn.show(_card(turn, item) if item and item.rank is not None else _following(turn, None))


def _decide_as_shown(turn: Turn, item_id: int, fingerprint: int, status: Verdict) -> None:
    item = items.get(turn.db, item_id)
    answer = item and _answer(turn, item, fingerprint)
    if item and answer:
        _decide(turn, item, status, answer)
    else:
        turn.toast(texts.VOTES_CHANGED)
        show_item(turn, item_id)


def _answer(turn: Turn, item: Item, fingerprint: int) -> Answer | None:
    """None if the item is no longer as its card showed it."""
    numbers = views.fingerprints(item, votes.tally(turn.db, item.id), decisions.of_item(turn.db, item.id))
    return next((answer for answer, number in numbers.items() if number == fingerprint), None)


def _decide(turn: Turn, item: Item, status: Verdict, answer: Answer) -> None:
    decision = decisions.decide(turn.db, item.id, turn.user.id, status, answer)
    turn.toast(views.verdict(decision))
    turn.show(views.after_decision(decision, _following(turn, item)))


def _following(turn: Turn, after: Item | None) -> View:
    item = items.next_in_queue(turn.db, after)
    return _card(turn, item) if item else views.end_of_queue(items.queue_length(turn.db, 1))


def _card(turn: Turn, item: Item) -> View:
    waiting = items.queue_length(turn.db, views.COUNTED_UP_TO)
    return views.item_card(item, votes.tally(turn.db, item.id), decisions.of_item(turn.db, item.id), waiting)
