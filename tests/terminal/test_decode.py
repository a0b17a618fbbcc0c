"""From a terminal's bytes to keys and clicks."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gizmoball.board.keycodes import key_name
from gizmoball.terminal.decode import (
    CTRL_C,
    CTRL_Z,
    FOCUS_LOST,
    HAS_RELEASES,
    IDENTITY,
    RELEASE,
    REPEAT,
    UNFINISHED,
    Click,
    Key,
    decode,
)


@pytest.mark.parametrize(
    ("sent", "events"),
    [
        ("q", [Key(81, "q")]),
        ("\r\x7f", [Key(10, "\r"), Key(8, "\x7f")]),
        ("яЬ", [Key(90, "я"), Key(77, "Ь")]),
        ("\x1b8", [Key(27, "\x1b"), Key(56, "8")]),
        (
            "\x1b\x03\x1b\x1b",
            [Key(27, "\x1b"), Key(-1, CTRL_C), *[Key(27, "\x1b")] * 2],
        ),
        ("\x1b\x1b[D", [Key(37)]),  # Alt-Left, as rxvt sends it.
        ("\x1b\x1b[3~", [Key(127)]),  # Alt-Delete.
        ("\x1b\x1b[200~s\x1b[201~", [Key(27, "\x1b"), Key(-1, "s", "paste")]),
        ("\x1b\t\x1b[Z", [Key(9, backwards=True)] * 2),  # Linux's Shift-Tab; xterm's.
        ("\t", [Key(9, "\t")]),
        ("\x1b[9u", [Key(9, "\t", "press", (9, 9), 9)]),
        ("\x1b[9;2u", [Key(9, "\t", "press", (9, 9), 9, backwards=True)]),
        ("\x1bOA\x1b[1;5C\x1b[3~\x1b[15~", [Key(38), Key(39), Key(127), Key(116)]),
        ("\x1b[[A\x1b[[D\x1b[[E", [Key(112), Key(115), Key(116)]),
        ("\x1b[?0u\x1b[?62;22c", [HAS_RELEASES, IDENTITY]),
        ("\x1b[?64;1;2;6;9;15;16;17;18;21;22;23;24;28;32;42;52c", [IDENTITY]),
        ("\x1b[1;129:3D", [Key(37, "", RELEASE)]),
        ("\x1b[200~s\r\nq\x1b[201~", [Key(-1, "s\nq", "paste")]),
        ("\x1b[O\x1b[I", [FOCUS_LOST]),
        ("\x1b[<0;3;4M\x1b[<0;3;4m\x1b[<64;3;4M\x1b[M !!", [Click(2, 3)]),
        ("\x1b[<32;3;4M\x1b[<34;3;4M", [Click(2, 3, dragged=True)]),
    ],
)
def test_decoding(sent, events):
    assert decode(sent) == events


@pytest.mark.parametrize(
    ("fields", "name", "text"),
    [
        ("57447;2", "shift", ""),
        ("122:90;2", "z", "Z"),
        ("47:63;2", "/", "?"),
        ("99;133", "c", CTRL_C),  # With Num Lock on.
        ("98;3", "b", ""),  # With Alt.
        ("49;5", "1", ""),  # With Ctrl.
        ("120;9", "x", ""),  # With Super.
        ("95:56:56;2", "8", "8"),  # French.
        ("95::56", "8", "_"),
        ("122::119", "z", "z"),
        ("1103::122", "z", "я"),  # Russian.
        ("1089::99;5", "c", CTRL_C),
        ("1103::122;5", "z", CTRL_Z),
        ("950::122", "z", "ζ"),  # Greek.
        ("55:47;2", "/", "/"),  # German.
        ("252::91", "[", "ü"),
        ("57407;129", "8", "8"),  # The keypad.
        ("57410", "/", "/"),
        ("57414", "enter", ""),
        ("57417", "left", ""),
        ("57426", "delete", ""),
        ("99999999", "key -1", ""),
    ],
)
def test_a_kitty_key_has_a_name_and_types_its_text_on_any_layout(fields, name, text):
    [key] = decode(f"\x1b[{fields}u")
    assert (key_name(key.number), key.text) == (name, text)


@pytest.mark.parametrize("character", "bfBя.:\x7f\b")
def test_a_key_with_alt_is_neither_esc_nor_itself(character):
    assert decode(f"q\x1b{character}q") == decode("qq")


@pytest.mark.parametrize(
    "unknown",
    [
        *[f"\x1b[{n}$" for n in (2, 3, 5, 6, 7, 8, 23, 24)],  # rxvt, with Shift.
        *["\x1b[3^", "\x1b[3@", "\x1b\x1b[3$", "\x1b[a", "\x1bOa"],  # With others.
        "\x1b[27;5;49~",  # Ctrl-1, from xterm.
        "\x1b[>1;2c",  # Replies that another program has asked for.
        "\x1b[?1;2$y",
        "\x1b[" + "1;" * 60 + "x",
    ],
)
def test_no_part_of_an_unknown_sequence_is_a_key(unknown):
    assert decode(f"q{unknown}q") == decode("qq")


@given(st.text("0123456789:;<=>?", max_size=8), st.sampled_from(["", "x", "~", " q"]))
def test_a_sequence_types_nothing_even_if_it_is_cut_short(fields, ending):
    keys = [each for each in decode(f"\x1b[{fields}{ending}") if isinstance(each, Key)]
    assert not any(key.text for key in keys)


@pytest.mark.parametrize(
    "whole", ["\x1b[M !!", "\x1b[<0;3;4M", "\x1bOA", "\x1b[[A", "\x1b[3$", "\x1bO2P"]
)
def test_a_sequence_is_unfinished_until_its_last_character(whole):
    assert all(UNFINISHED.search(whole[:end]) for end in range(1, len(whole)))
    assert not UNFINISHED.search(whole)


def test_a_kitty_key_says_which_way_it_moved():
    keys = decode("\x1b[122u\x1b[122;65:2u\x1b[122;1:3u")
    assert [key.kind for key in keys] == ["press", REPEAT, RELEASE]


@given(st.text("\x1b[O<?;:0129umM~A\xe9", max_size=12))
def test_any_input_decodes_to_no_more_events_than_characters(text):
    assert len(decode(text)) <= len(text)
