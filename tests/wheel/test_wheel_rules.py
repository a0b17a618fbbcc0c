"""The rules of Wheel of Fortune, one example at a time."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tools import wheel_odds

import lab07_wheel as wheel


def play(phrase, letters):
    """Play the letters. Return the puzzle, and the count of each letter."""
    phrase = wheel.tidy(phrase)
    puzzle = wheel.hide_letters(phrase)
    counts = [wheel.play_letter(x, phrase, puzzle, []) for x in letters]
    return "".join(puzzle), counts


@pytest.mark.parametrize(
    ("phrase", "puzzle"),
    [
        ("WE LOVE CS", "-- ---- --"),
        ("R2D2, IT'S 4 U!", "-2-2, --'- 4 -!"),
        ("CAFE\u0301 Ω", "---- Ω"),
        ("1½ πr² 5µm… ﬁt™ 2º", "1½ π-² 5µ-… ---™ 2º"),
    ],
)
def test_only_letters_start_hidden(phrase, puzzle):
    assert play(phrase, "") == (puzzle, [])


def test_a_letter_is_revealed_and_counted_wherever_it_is():
    assert play("BANANA", "NZ") == ("--N-N-", [2, 0])


@pytest.mark.parametrize(
    ("phrase", "letters", "shown"),
    [
        ("éte", "E", "É-E"),
        ("łøn", "LO", "ŁØ-"),
        ("maß", "S", "--SS"),
        ("œuf", "E", "-E--"),
    ],
)
def test_a_plain_letter_reveals_its_accented_forms(phrase, letters, shown):
    assert play(phrase, letters)[0] == shown


@given(st.text().map(wheel.tidy))
def test_the_alphabet_reveals_any_phrase(phrase):
    puzzle, used = wheel.hide_letters(phrase), []
    for letter in wheel.LETTERS:
        is_hidden = wheel.any_hidden(wheel.LETTERS, phrase, used)
        assert wheel.is_solved(puzzle, phrase) != is_hidden
        wheel.play_letter(letter, phrase, puzzle, used)
    assert wheel.is_solved(puzzle, phrase)


@given(st.text().map(wheel.tidy))
def test_what_the_board_shows_from_the_start_need_not_be_typed(phrase):
    puzzle = wheel.hide_letters(phrase)
    hidden = [char for char, shown in zip(phrase, puzzle, strict=True) if char != shown]
    assert wheel.same_phrase("".join(hidden), phrase)
    assert wheel.same_phrase(phrase, phrase)


@pytest.mark.parametrize(
    ("guess", "phrase", "right"),
    [
        (" we  love cs ", "WE LOVE CS", True),
        ("welovecs!", "WE LOVE CS", True),
        ("creme brulee", "CRÈME BRÛLÉE", True),
        ("fish and chips", "FISH & CHIPS", True),
        ("fish chips", "FISH & CHIPS", True),
        ("salt & pepper", "SALT AND PEPPER", True),
        ("salt pepper", "SALT AND PEPPER", False),
        ("catch", "CATCH-22", True),
        ("r2d in", "R2D2 IN 1977", True),
        ("e=mc2", "E = MC²", True),
        ("area is r", "AREA IS πR²", True),
        ("acme", "ACME™", True),
        ("catch 222", "CATCH-22", False),
        ("catc 22", "CATCH-22", False),
        ("catch 23", "CATCH-22", False),
        ("we love", "WE LOVE CS", False),
        ("", "WE LOVE CS", False),
    ],
)
def test_a_guess_needs_only_the_letters_and_no_wrong_digit(guess, phrase, right):
    assert wheel.same_phrase(guess, phrase) == right


@pytest.mark.parametrize(
    ("outcome", "after"),
    [
        (wheel.PLAYING, [1, 2, 0]),
        (wheel.MISSED, [2, 0, 1]),
        (wheel.LOST, [2, 0]),
        (wheel.GAVE_UP, [2, 0]),
    ],
)
def test_an_outcome_keeps_the_turn_passes_it_or_puts_the_player_out(outcome, after):
    assert wheel.next_turns([1, 2, 0], outcome, teams=False) == after


@pytest.mark.parametrize(
    ("outcome", "after"),
    [
        (wheel.PLAYING, [1, 2, 0]),
        (wheel.MISSED, [2, 0, 1]),
        (wheel.LOST, [2, 0, 1]),
        (wheel.GAVE_UP, []),
    ],
)
def test_no_team_is_put_out_while_the_others_play_on(outcome, after):
    assert wheel.next_turns([1, 2, 0], outcome, teams=True) == after


@pytest.mark.parametrize(
    ("groups", "firsts"), [([3, 3, 3, 3], [0, 1, 2, 0]), ([1, 3, 3, 2], [0, 0, 1, 0])]
)
def test_players_take_turns_to_go_first_and_a_new_group_starts_afresh(groups, firsts):
    order = []
    for players, first in zip(groups, firsts, strict=True):
        order = wheel.next_order(order, list(range(players)))
        assert order == [(first + n) % players for n in range(players)]


@given(st.integers(), st.integers(0, 2))
def test_no_phrase_repeats_until_all_are_used_even_across_categories(seed, early):
    phrases, played = {"A": "X", "B": "X", "C": "Y", "D": "Y", "E": ""}, []
    random.seed(seed)
    for category in ["X"] * early + [wheel.ALL] * (10 - early):
        played.append(wheel.pick_phrase(phrases, category, played))
    assert set(played[:early]) <= {"A", "B"}
    assert sorted(played[:5]) == sorted(played[5:]) == list("ABCDE")


@pytest.mark.parametrize("name", wheel.WHEELS)
def test_lose_a_turn_joins_the_wheel_only_for_several_players(name):
    alone, together = (wheel.make_wheel({"wheel": name, "players": n}) for n in (1, 2))
    assert "LOSE A TURN" not in alone
    assert Counter(together) - Counter(alone) == {"LOSE A TURN": 1}


def test_a_listed_wheel_is_used_as_given():
    name = wheel.read_wheel("$400, bankrupt")
    assert wheel.make_wheel({"wheel": name, "players": 2}) == [400, "BANKRUPT"]


def test_both_wheels_are_usually_won_and_the_hard_one_trades_safety_for_money():
    easy_wins, easy_prize, _ = wheel_odds.odds("easy", 0.7, games=400)
    hard_wins, hard_prize, _ = wheel_odds.odds("hard", 0.7, games=400)
    assert 0.5 < hard_wins < 0.7 < easy_wins < 0.9
    assert hard_prize > 2 * easy_prize


def test_a_long_puzzle_wraps_between_words(monkeypatch):
    monkeypatch.setenv("COLUMNS", "16")
    rows = wheel.draw_row("THE QUICK BROWN FOX", gap="")
    assert rows == ["", "    THE QUICK", "    BROWN FOX", ""]


def test_the_wheel_keeps_its_shape_whatever_the_wedges():
    small = wheel.draw_wheel([1], 0)
    large = wheel.draw_wheel(["LOSE A TURN"], 0)
    assert list(map(len, small)) == list(map(len, large))
