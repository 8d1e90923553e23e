import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol.types import Position

from onoma.core.segments import Span
from onoma.lsp.transport.lines import Lines

AWKWARD = st.text("a\r\n\u2028\x85\fé𐐀", max_size=12)


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 7), ("utf-16", 4), ("utf-32", 3)])
def test_columns_count_in_the_agreed_units(encoding, column):
    lines = Lines("one\r\né𐐀 Ruth", encoding)
    assert lines.position(8) == Position(1, column)
    assert lines.offset(Position(1, column)) == 8


def test_only_cr_and_lf_end_a_line():
    lines = Lines("a\u2028b\x85c\fd\re\nf", "utf-16")
    assert [lines.position(offset) for offset in (6, 8, 10)] == [
        Position(0, 6),
        Position(1, 0),
        Position(2, 0),
    ]


@pytest.mark.parametrize(
    ("position", "offset"), [(Position(0, 99), 2), (Position(9, 0), 6), (Position(0, 2), 1)]
)
def test_a_position_that_names_no_place_is_clamped(position, offset):
    assert Lines("a𐐀\r\nbc", "utf-16").offset(position) == offset


@settings(derandomize=True, max_examples=400, database=None, deadline=None)
@given(AWKWARD, st.lists(AWKWARD, min_size=1, max_size=4), st.data())
def test_edits_give_the_lines_of_the_edited_text(text, insertions, data):
    edited = Lines(text, "utf-32")
    for new in insertions:
        start = data.draw(st.integers(0, len(text)))
        end = data.draw(st.integers(start, len(text)))
        edited, text = edited.replace(Span(start, end), new), text[:start] + new + text[end:]
    expected, offsets = re.split(r"\r\n|\r|\n", text), range(len(text) + 1)
    assert [edited.text[slice(*edited.line(n))] for n in range(len(edited))] == expected
    assert list(map(edited.position, offsets)) == list(map(Lines(text, "utf-32").position, offsets))
    assert edited.position(len(edited.text)) == Position(len(expected) - 1, len(expected[-1]))
