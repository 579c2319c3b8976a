import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.files.safe_cells import protect_cell, restore_cell


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r", " =1", "＝1"])
def test_a_formula_is_made_text(text):
    assert protect_cell(text) == "'" + text


@pytest.mark.parametrize("text", ["", "綺麗", "1+1=2", "'綺麗'"])
def test_other_text_is_left_alone(text):
    assert protect_cell(text) == restore_cell(text) == text


@given(st.text(st.sampled_from("'=-\t あ")))
def test_restoring_is_the_inverse(text):
    assert restore_cell(protect_cell(text)) == text
    assert not protect_cell(text).lstrip().startswith(("=", "-"))
