"""A review comes in and its translation goes out; and the buttons that only look at it."""

import asyncio

import orjson

from bot import texts
from bot.language import URL, has_words, is_japanese
from bot.prompts import is_plainly_review
from bot.shown import Shown, read_snapshot, sentences, with_votes
from bot.turn import Ending, Errand, Job, Refusal, Turn
from bot.views.review import review_page, unread_page
from bot.views.word import why_view
from engine.analysis import Analysis
from engine.errors import TextTooLongError
from storage import collections, inbox, reviews, users, votes
from storage.reviews import Review

ALBUM_SECONDS = 1.5
"""An album's items come one by one, and any of them may carry the caption."""


def translate(turn: Turn) -> Job | None:
    event = turn.event
    if event.album and not event.text:
        return _hint_once if inbox.speaks_for_album(turn.db, turn.errand.id, event.album) else None
    earlier = reviews.of_message(turn.db, event.chat_id, event.message_id) if event.edited else None
    if earlier and read_snapshot(earlier.analysis).text == event.text:
        return None  # Telegram reports an edit for a reaction or a link preview too
    if event.edited and event.private and not earlier and not is_plainly_review(event.text):
        raise Refusal(texts.EDIT_IGNORED)  # a collection's name, or a typed translation
    analysis = _analyse(turn)
    review = _store(turn, analysis, earlier)
    turn.reply(review_page(_as_seen(turn, review, analysis), 0, turn.user.simplified))
    return None


def turn_page(turn: Turn, review_id: int, page: int) -> None:
    turn.show(review_page(load(turn, review_id), page, turn.user.simplified))


def list_unread(turn: Turn, review_id: int, page: int | None = None) -> None:
    """In a group the list opens as a message of its own, which leaves everyone's translation in view."""
    view = unread_page(load(turn, review_id), page or 0)
    if page is None and not turn.event.private:
        turn.reply(view)
    else:
        turn.show(view)


def explain(turn: Turn, review_id: int, start: int) -> None:
    """Not in a group, where it would take the place of everyone's translation."""
    shown = load(turn, review_id)
    explanation = next((one for one in turn.translator.explain(shown.given.text) if one.opinion.start == start), None)
    given = explanation and shown.as_given(explanation.opinion)
    if not explanation or not given or given.sense != explanation.opinion.sense:
        raise Refusal(texts.NO_EXPLANATION)
    turn.show(why_view(shown, explanation))


def load(turn: Turn, review_id: int) -> Shown:
    """Another chat's review gets the same answer as one that is gone, so a forged id reveals nothing."""
    review = reviews.get(turn.db, review_id, turn.event.chat_id)
    if review is None:
        raise Refusal(texts.EXPIRED)
    if not turn.event.private:  # for this turn only: a member's tap must not change the script of everyone's message
        turn.user.simplified = users.get(turn.db, review.user_id).simplified
    return _as_seen(turn, review, read_snapshot(review.analysis))


def _analyse(turn: Turn) -> Analysis:
    text = turn.event.text
    if not has_words(text):
        raise Refusal(texts.GROUP_HELP if turn.event.command and not turn.event.private else texts.NO_TEXT)
    try:
        analysis = turn.analyse()
    except TextTooLongError:
        raise Refusal(texts.TOO_LONG) from None
    if not is_japanese(analysis):
        raise Refusal(texts.NO_TEXT if URL.search(text) else texts.NOT_JAPANESE)
    return analysis


def _store(turn: Turn, analysis: Analysis, earlier: Review | None) -> Review:
    """An edited review is a new one, which takes the old one's place in its collection. Votes stay with the old."""
    if not turn.user.has_room_for(1, len(analysis.text)):
        raise Refusal(texts.STORAGE_FULL)
    collection_id = turn.user.collection_id if turn.event.private else None
    if earlier:
        collection_id = earlier.collection_id
        reviews.take_out_of_collection(turn.db, earlier.id)
    snapshot, version = orjson.dumps(analysis), turn.errand.services.translator.shipped.data_version
    review = Review(turn.user.id, turn.event.chat_id, snapshot, len(analysis.text), version, collection_id)
    return reviews.add(turn.db, review._replace(message_id=turn.event.message_id, opinions=len(analysis.opinions)))


def _as_seen(turn: Turn, review: Review, given: Analysis) -> Shown:
    """A group's message is everyone's, so nobody's votes show in it."""
    private = turn.event.private
    own = votes.on_sentences(turn.db, turn.user.id, sentences(given)) if private else []
    analysis = with_votes(given, own, turn.translator.lexicon) if own else given
    collection = collections.get(turn.db, turn.user.id, review.collection_id) if review.collection_id else None
    places = {(vote.text, vote.start, vote.end): vote for vote in own}
    return Shown(review, given, analysis, places, private, collection.name if collection else None)


async def _hint_once(errand: Errand) -> Ending:
    def hint(turn: Turn) -> None:
        if inbox.speaks_for_album(turn.db, errand.id, errand.event.album):
            turn.reply(texts.NO_TEXT)

    await asyncio.sleep(ALBUM_SECONDS)
    return hint
