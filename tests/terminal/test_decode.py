"""From a terminal's bytes to keys and clicks."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gizmoball.terminal.decode import CTRL_C, RELEASE, REPEAT, Click, Key, Kitty, decode


@pytest.mark.parametrize(
    ("sent", "events"),
    [
        ("q", [Key(81, "q")]),
        ("\r\x7f", [Key(10, "\r"), Key(8, "\x7f")]),
        ("\x1b8", [Key(27, "\x1b"), Key(56, "8")]),
        ("\x1bOA\x1b[1;5C\x1b[3~\x1b[15~", [Key(38), Key(39), Key(127), Key(116)]),
        ("\x1b[?0u\x1b[?62;22c", [Kitty()]),
        ("\x1b[57447;2u\x1b[57441;1:3u", [Key(16), Key(16, "", RELEASE)]),
        ("\x1b[122;65:2u", [Key(90, "z", REPEAT)]),
        ("\x1b[1;129:3D", [Key(37, "", RELEASE)]),
        ("\x1b[200~s\r\nq\x1b[201~", [Key(-1, "s\nq", "paste")]),
        ("\x1b[99;133u", [Key(67, CTRL_C)]),
        ("\x1b[<0;3;4M\x1b[<0;3;4m\x1b[<64;3;4M\x1b[M !!", [Click(2, 3)]),
    ],
)
def test_decoding(sent, events):
    assert decode(sent) == events


@given(st.text("\x1b[O<?;:0129umM~A\xe9", max_size=12))
def test_any_input_decodes_to_no_more_events_than_characters(text):
    assert len(decode(text)) <= len(text)
