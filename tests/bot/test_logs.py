import logging
import sys

from bot.logs import DiscreetFormatter


def test_a_record_shows_where_it_failed_but_no_secret_and_no_exception_message():
    review = "夜景が綺麗"
    try:
        raise ExceptionGroup(review, [KeyError(review)])
    except ExceptionGroup:
        record = logging.LogRecord("x", logging.ERROR, "", 0, "GET /file/bot%s/a", ("1%3As3cret",), sys.exc_info())
    line = DiscreetFormatter(["1:s3cret", "s3cret"]).format(record)
    assert all(part in line for part in ("test_logs.py", "KeyError", "[secret]"))
    assert "s3cret" not in line
    assert review not in line
