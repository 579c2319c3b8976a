from storage import decisions, inbox, items, lessons, outbox, reviews, users, votes
from storage.items import Answer, Occurrence
from storage.outbox import Call, Lane
from storage.reviews import Review

CLEAN = Answer("sense", "clean", "乾淨")


def vote(db, user_id, text, confidence=0.9):
    review = reviews.add(db, Review(user_id, user_id, b"{}", 1, "v1"))
    occurrence = Occurrence(text, 0, 2, "綺麗", "漂亮", 1, confidence, (("beautiful", "漂亮"), ("clean", "乾淨")))
    votes.cast(db, user_id, review, occurrence, CLEAN)
    return votes.find(db, user_id, occurrence).item_id


def test_the_surer_the_model_was_the_sooner_its_correction_is_reviewed(db):
    unsure, sure = vote(db, 1, "綺麗だ", 0.5), vote(db, 1, "綺麗です", 0.99)
    first = items.next_in_queue(db)
    assert (first.id, items.next_in_queue(db, first).id) == (sure, unsure)


def test_pseudonyms_differ_between_databases(db):
    name = users.pseudonyms(db)(5)
    db.execute("UPDATE installation SET pseudonym_key = randomblob(32)")
    assert users.pseudonyms(db)(5) != name


def test_a_later_edit_takes_the_place_of_one_that_waits(db):
    lane = Lane(1, True)
    outbox.add(db, Call(lane, "edit", {"text": "first"}), subject="message")
    under_way = outbox.oldest(db, lane)
    for text in ("second", "third"):
        outbox.add(db, Call(lane, "edit", {"text": text}), subject="message")
    following = outbox.finish(db, under_way)
    assert following.parameters == {"text": "third"}
    assert outbox.finish(db, following) is None


def test_old_update_ids_are_forgotten_but_unhandled_updates_never(db):
    inbox.add(db, [inbox.Arrival(update, update, b"event", None, True) for update in (1, 2)])
    inbox.finish(db, inbox.oldest(db, 1).id)
    db.execute("UPDATE inbox SET created_at = 0")
    inbox.expire(db)
    assert db.execute("SELECT update_id FROM inbox").fetchall() == [(2,)]


def test_a_lesson_fitted_while_a_user_was_forgotten_keeps_nothing_of_theirs(db):
    decision = decisions.decide(db, vote(db, 1, "綺麗だ"), 9, "approved", CLEAN)
    users.forget(db, 1)
    lessons.add(db, [lessons.StoredExample(decision.id, "theirs"), lessons.StoredExample(None, "gold")], b"fit", "v1")
    lesson = lessons.current(db)
    assert (lesson.data_version, lessons.fitted(db, lesson)) == (None, None)
    assert lessons.examples(db, lesson) == [(None, "gold")]


def test_an_old_history_is_cut_without_spoiling_the_rest(db):
    for number in range(lessons.HISTORY + 5):
        lessons.add(db, [lessons.StoredExample(None, str(number))], b"fit", "v1")
    for _ in range(lessons.HISTORY):
        assert lessons.undo(db)
    assert lessons.current(db).data_version == "v1"
    assert lessons.examples(db, lessons.current(db)) == [(None, "4")]
