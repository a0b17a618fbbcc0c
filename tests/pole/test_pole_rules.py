"""The rules of Pole Code, and the pictures drawn from them."""

import random
from collections import Counter
from functools import cache
from itertools import product
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pty_session import ROOT

import pole_code
from pole_code import (
    BOTTOM,
    FISH,
    FISH_HEIGHT,
    PARTY_FRAMES,
    TOP,
    View,
    choose_code,
    count_right,
    is_solved,
    move_ball,
    word_for,
)

CODES = [list(code) for code in product(["up", "down"], repeat=3) if "up" in code]
any_code = st.sampled_from(CODES)
any_poles = st.lists(st.integers(0, 2), max_size=30)


def codes_from(seed, count):
    random.seed(seed)
    return [choose_code() for _ in range(count)]


def heights_after(poles):
    heights = [BOTTOM] * 3
    for pole in poles:
        move_ball(heights, pole)
    return heights


def frame(view, now=0):
    return pole_code.as_text(pole_code.draw_frame(view, now))


@pytest.fixture
def view(monkeypatch):
    """Return a fresh view, as for piped play, which the script then uses."""
    monkeypatch.setattr(pole_code, "view", View())
    monkeypatch.setattr(pole_code, "at_terminal", lambda: False)
    return pole_code.view


def whisper_at(now):
    with mock.patch("time.monotonic", return_value=now):
        pole_code.whisper("up down up", pole_code.SECRET_SECONDS)


def counter(clicks):
    picture = {}
    pole_code.draw_counter(picture, clicks)
    return [line.ljust(80) for line in pole_code.as_text(picture).split("\n")]


def code_from_rolls(*rolls):
    with mock.patch("random.randint", side_effect=rolls) as randint:
        code = choose_code()
    assert randint.mock_calls == [mock.call(0, 1)] * len(rolls)
    return code


def test_zero_is_up_and_one_is_down():
    assert code_from_rolls(0, 1, 1) == ["up", "down", "down"]


def test_down_down_down_is_drawn_again_in_full():
    assert code_from_rolls(1, 1, 1, 1, 1, 1, 1, 0, 0) == ["down", "up", "up"]


def test_all_seven_codes_are_equally_likely():
    counts = Counter(map(tuple, codes_from(94, 14_000)))
    assert set(counts) == set(map(tuple, CODES))
    assert all(1850 < count < 2150 for count in counts.values())


def test_a_ball_is_up_only_above_its_fish():
    heights = [BOTTOM, FISH_HEIGHT, FISH_HEIGHT + 1, TOP]
    assert [word_for(height) for height in heights] == ["down", "down", "up", "up"]
    assert FISH_HEIGHT - BOTTOM == TOP - FISH_HEIGHT


@given(any_poles)
def test_every_click_sends_one_ball_to_the_other_end(poles):
    ends = [TOP if poles.count(pole) % 2 else BOTTOM for pole in range(3)]
    assert heights_after(poles) == ends


@given(any_code, any_poles)
def test_a_game_is_solved_exactly_when_the_balls_spell_the_code(code, poles):
    words = ["up" if poles.count(pole) % 2 else "down" for pole in range(3)]
    assert is_solved(heights_after(poles), code) == (words == code)


@given(any_code, any_poles, st.integers(0, 2))
def test_a_click_changes_the_hint_by_one(code, poles, pole):
    before = count_right(heights_after(poles), code)
    assert abs(count_right(heights_after([*poles, pole]), code) - before) == 1


@pytest.mark.parametrize(
    ("now", "shown"), [(100, True), (102.99, True), (103, False), (500, False)]
)
def test_the_secret_shows_for_three_seconds(view, now, shown):
    whisper_at(100)
    assert ("up down up" in frame(view, now)) == shown


def test_asking_again_restarts_the_three_seconds(view):
    whisper_at(100)
    whisper_at(102)
    assert "up down up" in frame(view, now=104.9)
    assert "up down up" not in frame(view, now=105)


def test_the_secret_does_not_outlive_its_game(view):
    whisper_at(100)
    pole_code.announce_loss(["up", "up", "up"], clicks=5, wins=0, losses=1)
    assert "up down up" not in frame(view, now=101)


def test_the_counter_is_extruded_and_at_the_top_right():
    assert [line[63:79] for line in counter(42)] == [
        r"##\ ##\ ######\ ",
        r"## |## |\___## |",
        r"###### |###### |",
        r"\___## |## ____|",
        r"    ## |######\ ",
        r"    \__|\______|",
        r"      Clicks: 42",
    ]


def test_the_ten_digits_all_look_different():
    assert len({tuple(counter(digit)[:6]) for digit in range(10)}) == 10


@given(st.integers(0, 999_999_999))
def test_the_counter_draws_every_digit_of_any_count(clicks):
    rows = counter(clicks)[:6]
    for row, line in enumerate(rows):
        digits = "".join(counter(int(digit))[row][71:79] for digit in str(clicks))
        assert line == digits.rjust(79) + " "


def test_a_ball_is_drawn_one_row_higher_for_each_step_up():
    rows = []
    for height in range(BOTTOM, TOP + 1):
        lines = frame(View(balls=[height, 0, 0])).split("\n")
        rows += [row for row, line in enumerate(lines) if "'-._.-'" in line[:30]]
    assert rows == list(range(18, 9, -1))


def test_the_fish_hide_until_the_party():
    assert FISH not in frame(View())
    assert frame(View(party_frame=1)).count(FISH) == 3


def test_the_party_moves_in_every_frame_and_leaves_the_scene_as_it_was():
    frames = [
        frame(View(balls=[TOP, BOTTOM, TOP], party_frame=number))
        for number in range(PARTY_FRAMES + 1)
    ]
    assert len(set(frames[:-1])) == PARTY_FRAMES
    assert frames[-1] == frames[0]
    assert all(text.isascii() for text in frames)


@pytest.mark.parametrize(
    ("row", "column", "key"),
    [(7, 22, "1"), (18, 36, "2"), (20, 62, "3"), (12, 31, ""), (6, 40, "")],
)
def test_a_click_must_land_on_a_pole_its_ball_or_its_label(row, column, key):
    assert pole_code.key_at(row, column) == (key or pole_code.STRAY_CLICK)


@cache
def most_wins(codes, balls, clicks, poles, hints):
    """Return how many of the codes the best play can find in so many clicks.

    A code, like the balls, is a number with a bit set for each pole that is up.
    """
    if clicks == 0 or not codes:
        return 0
    wins = []
    for moved in [balls ^ (1 << pole) for pole in range(poles)]:
        alike = {}  # The codes that are still possible, by the hint that they give.
        for code in codes - {moved}:
            alike.setdefault(hints and (code ^ moved).bit_count(), set()).add(code)
        groups = map(frozenset, alike.values())
        later = [most_wins(g, moved, clicks - 1, poles, hints) for g in groups]
        wins.append((moved in codes) + sum(later))
    return max(wins)


@pytest.mark.parametrize("poles", [2, 3, 4, 5])
def test_the_manual_gives_the_odds_of_the_best_play(poles):
    codes, cells = frozenset(range(1, 2**poles)), [poles, poles + 1]
    for hints in (False, True):
        wins = most_wins(codes, 0, poles + 1, poles, hints)
        cells.append(f"{wins} in {len(codes)} ({wins / len(codes):.0%})")
    row = f"| {' | '.join(map(str, cells))} |"
    assert row in (ROOT / "docs" / "pole-code.md").read_text("utf-8").splitlines()
