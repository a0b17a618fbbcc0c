"""From a terminal's bytes to a board's downs and ups."""

import pytest
from game_helpers import board
from hypothesis import given
from hypothesis import strategies as st

from gizmoball.board.keycodes import NUMBERS
from gizmoball.play.controls import Controls
from gizmoball.terminal.decode import Key, decode

FLIPPERS = "LeftFlipper L 2 2\nRightFlipper R 6 2\nLeftFlipper T 10 2\n"
TABLE = FLIPPERS + (
    "KeyConnect key z down L\nKeyConnect key z up L\nKeyConnect key t down T\n"
    "KeyConnect key m down R\nKeyConnect key m up R\n"
)


def moves(presses, text=TABLE, releases=False):
    """Return the moves, with their times, that some timed input makes in 5 seconds."""
    controls, made = Controls(board(text), releases), []
    for step in range(600):
        now = step / 120
        due = controls.tick(now)
        for when, sent in presses:
            for event in decode(sent) if round(when * 120) == step else []:
                due += controls.handle(event, now)
        made += [(round(now, 1), str(move)) for move in due]
    return made


def held(key, start, end, delay=0.5):
    """Return what auto-repeat sends."""
    repeats = round((end - start - delay) * 30)
    return [(start, key)] + [(start + delay + n / 30, key) for n in range(repeats + 1)]


def test_a_press_is_a_down_and_a_moment_later_an_up():
    assert moves([(1, "z")]) == [(1, "z down"), (1.2, "z up")]


def test_once_repeats_begin_a_flipper_stays_up_until_they_end():
    assert moves(held("z", 0, 3))[2:] == [(0.5, "z down"), (3.2, "z up")]


@pytest.mark.parametrize("delay", [0.25, 0.4, 0.66])
def test_holding_a_key_that_toggles_toggles_once(delay):
    assert [m for _, m in moves(held("t", 0, 3, delay))].count("t down") == 1


def test_two_quick_taps_on_a_key_that_toggles_both_count():
    assert [m for _, m in moves([(0, "t"), (0.4, "t")])].count("t down") == 2


def test_a_second_key_does_not_drop_a_held_flipper():
    made = moves(held("z", 0, 1) + held("m", 1.1, 3))
    assert [when for when, move in made if move == "z up"] == [0.2, 3.8]
    assert (1.1, "m down") in made


def test_the_hold_key_cradles_until_the_flipper_key_is_pressed_again():
    made = moves([(0, "m"), (0.1, "h"), (1, "z"), (4, "m")])
    assert made == [(0, "m down"), (1, "z down"), (1.2, "z up"), (4, "m up")]


def test_only_what_the_hold_key_keeps_down_counts_as_held():
    controls, seen = Controls(board(TABLE), releases=False), []
    for now, letter in enumerate("zhmhzm"):
        controls.tick(now)
        controls.handle(Key(NUMBERS[letter], letter), now)
        seen.append("".join(controls.held()))
    assert seen == ["", "z", "z", "zm", "m", ""]
    exact = Controls(board(TABLE), releases=True)
    assert exact.handle(Key(90, "z"), 0) and exact.held() == []


def test_the_hold_key_works_just_after_a_second_quick_tap():
    made = moves([(0, "z"), (0.15, "z"), (0.19, "h")])
    assert [move for _, move in made] == ["z down", "z up", "z down"]


def test_holding_the_hold_key_never_drops_the_flipper():
    assert moves([(0, "z"), *held("h", 0.1, 3)]) == [(0, "z down")]


def test_each_of_many_quick_taps_is_a_flip():
    made = moves([(n * 0.18, "z") for n in range(10)])
    assert [move for _, move in made] == ["z down", "z up"] * 10


def test_between_two_quick_taps_a_flipper_has_time_to_fall():
    controls = Controls(board(TABLE), releases=False)
    controls.handle(Key(90, "z"), 0)
    assert [move.way for move in controls.handle(Key(90, "z"), 0.15)] == ["up"]
    assert controls.tick(0.15 + 5 / 120) == []  # That is half of its swing.
    assert [move.way for move in controls.tick(0.25)] == ["down"]


def test_a_flipper_that_was_taken_to_be_held_still_answers_a_tap():
    made = moves(held("z", 0, 1) + [(1.1, "m"), (1.5, "z")])
    assert [move for when, move in made if when > 1.4] == ["z up", "z down", "z up"]


@given(st.lists(st.tuples(st.floats(0, 3), st.sampled_from("zzmmt")), max_size=30))
def test_downs_and_ups_alternate_so_no_flipper_is_left_inverted(presses):
    for key in "zm":
        ways = [move for _, move in moves(presses) if move.startswith(key)]
        assert ways == [f"{key} down", f"{key} up"] * (len(ways) // 2)


def test_with_releases_a_flipper_follows_the_real_key():
    sent = [(0, "\x1b[122u"), (1, "\x1b[122;1:2u"), (4, "\x1b[122;1:3u")]
    assert moves(sent, releases=True) == [(0, "z down"), (4, "z up")]


@pytest.mark.parametrize(
    ("name", "reports"),
    [
        ("shift", "57441;2 57447;2 57441;2:3 57447;1:3"),
        ("enter", "13 57414 57414;1:3 13;1:3"),
        ("z", "1103::122 97 97;1:3 122;1:3"),  # The layout changes meanwhile.
        ("/", "55:47;2 57441;1:3 55;1:2 55;1:3"),  # German, and Shift comes up first.
        ("/", "45::47 97 97;1:3 45::47;1:3"),  # German, where a US keyboard has it.
        ("7", "55:47;2 97 97;1:3 55;1:3"),
    ],
)
def test_a_key_is_down_until_the_last_real_key_for_it_comes_up(name, reports):
    sent = [(n, f"\x1b[{fields}u") for n, fields in enumerate(reports.split())]
    made = moves(sent, f"{FLIPPERS}KeyConnect key {NUMBERS[name]} up L", releases=True)
    assert made == [(0, f"{name} down"), (3, f"{name} up")]


def test_what_a_key_types_comes_before_its_place():
    assert moves([(0, "\x1b[109::122u")], releases=True) == [(0, "m down")]


def test_a_key_that_cannot_be_sent_gets_a_free_stand_in():
    text = FLIPPERS + "KeyConnect key 16 down L\nKeyConnect key z down R"
    assert Controls(board(text), False).listing()[0] == ("m", "left flipper (shift)")
    assert Controls(board(text), True).listing()[0] == ("shift", "left flipper")
    assert moves([(0, "m")], text)[0] == (0, "shift down")


def test_backspace_is_delete_unless_the_board_uses_it():
    text = FLIPPERS + "KeyConnect key 127 down L\n"
    assert moves([(0, "\x7f")], text)[0] == (0, "delete down")
    text += "KeyConnect key 8 down R"
    assert moves([(0, "\x7f")], text)[0] == (0, "backspace down")


def test_our_keys_give_way_to_the_boards():
    controls = Controls(
        board(TABLE + "KeyConnect key 9 up L\nKeyConnect key h up R"), False
    )
    assert {controls.view_key, controls.hold_key}.isdisjoint(controls.roles)
