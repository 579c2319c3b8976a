import io

from hypothesis import given
from hypothesis import strategies as st

from engine.analysis import MAX_REVIEW_LENGTH
from engine.files.lines import CHUNK_BYTES, LONGEST_LINE_BYTES, decode_damaged, read_lines


def lines_of(data):
    return [line for group in read_lines(io.BytesIO(data)) for line in group]


def test_lines_end_at_a_line_feed_only():
    data = "\ufeffa\rb\u2028c\x85\x0c\n\nd\r\ne".encode()
    assert [line.decode() for line in lines_of(data)] == ["a\rb\u2028c\x85\x0c", "", "d", "e"]


def test_a_line_may_span_chunks():
    lines = ["綺麗".encode() * 20_000] * 5
    assert lines_of(b"\n".join(lines)) == lines


def test_an_overlong_line_is_not_kept_whole():
    long, short = lines_of("😀".encode() * 2_000_000 + b"\nok\n")
    assert len(long) <= LONGEST_LINE_BYTES + CHUNK_BYTES
    assert len(decode_damaged(long)) > MAX_REVIEW_LENGTH
    assert short == b"ok"


def test_each_bad_byte_takes_one_place():
    assert decode_damaged(b"\xff\xe3\x81" + "綺麗".encode()) == "\ufffd\ufffd\ufffd綺麗"


@given(st.text(st.sampled_from("a綺😀\ud83d\udc00")))
def test_a_lone_surrogate_takes_one_place(text):
    decoded = decode_damaged(text.encode(errors="surrogatepass"))
    assert decoded == text.replace("\ud83d", "\ufffd").replace("\udc00", "\ufffd")
