"""The rules of Wheel of Fortune, one example at a time."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tools import wheel_odds

import lab07_wheel as wheel


def start(phrase="WE LOVE CS", **settings):
    show = wheel.Show({wheel.tidy(phrase): ""}, random.Random(0), **settings)
    return wheel.new_game(show)


@pytest.mark.parametrize(
    ("phrase", "puzzle"),
    [
        ("WE LOVE CS", "-- ---- --"),
        ("R2D2, IT'S 4 U!", "-2-2, --'- 4 -!"),
        ("CAFE\u0301 Ω", "---- Ω"),
    ],
)
def test_only_letters_start_hidden(phrase, puzzle):
    assert start(phrase).puzzle == list(puzzle)


def test_a_consonant_pays_the_wedge_times_its_count():
    game = start("BANANA")
    assert wheel.play_letter(game, "N", 400) == 2
    assert (game.puzzle, game.money, game.used) == (list("--N-N-"), {1: 800}, {"N"})


@pytest.mark.parametrize(("vowel", "count"), [("A", 3), ("E", 0)])
def test_a_vowel_costs_the_same_however_many_there_are(vowel, count):
    game = start("BANANA")
    game.money[1] = 300
    assert wheel.play_letter(game, vowel) == count
    assert game.money[1] == 50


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
    game = start(phrase)
    for letter in letters:
        wheel.play_letter(game, letter)
    assert game.puzzle == list(shown)


@given(st.text())
def test_the_alphabet_reveals_any_phrase(phrase):
    game = start(phrase)
    for letter in sorted(wheel.LETTERS):
        assert wheel.is_solved(game) == (not wheel.hidden_letters(game))
        wheel.play_letter(game, letter)
    assert wheel.is_solved(game)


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
        ("catch 23", "CATCH-22", False),
        ("we love", "WE LOVE CS", False),
        ("", "WE LOVE CS", False),
    ],
)
def test_a_guess_needs_only_the_letters_and_digits(guess, phrase, right):
    assert wheel.same_phrase(guess, phrase) == right


def test_a_hit_keeps_the_turn_and_any_miss_passes_it():
    game = start(players=3)
    turns = []
    for letter in "WZEAX":
        wheel.play_letter(game, letter, 500)
        turns.append(game.turns[0])
    assert turns == [1, 2, 2, 3, 1]


def test_players_take_turns_to_go_first():
    show = wheel.Show({"HI": ""}, random.Random(0), players=3)
    assert [wheel.new_game(show).turns[0] for _ in range(4)] == [1, 2, 3, 1]


@given(st.integers(), st.integers(0, 2))
def test_no_phrase_repeats_until_all_are_used_even_across_categories(seed, early):
    phrases = {"A": "X", "B": "X", "C": "Y", "D": "Y", "E": ""}
    show = wheel.Show(phrases, random.Random(seed), category="X")
    drawn = [wheel.draw_phrase(show) for _ in range(early)]
    assert set(drawn) <= {"A", "B"}
    show.category = wheel.ALL
    drawn += [wheel.draw_phrase(show) for _ in range(10 - early)]
    assert sorted(drawn[:5]) == sorted(drawn[5:]) == list("ABCDE")


@pytest.mark.parametrize("name", wheel.WHEELS)
def test_lose_a_turn_joins_the_wheel_only_for_several_players(name):
    alone = wheel.make_wheel(wheel.Show({}, None, wheel=name))
    together = wheel.make_wheel(wheel.Show({}, None, wheel=name, players=2))
    assert wheel.LOSE_A_TURN not in alone
    assert Counter(together) - Counter(alone) == {wheel.LOSE_A_TURN: 1}


def test_a_listed_wheel_is_used_as_given():
    show = wheel.Show({}, None, wheel="$400, bankrupt", players=2)
    assert wheel.make_wheel(show) == [400, wheel.BANKRUPT]


def test_both_wheels_are_usually_won_and_the_hard_one_trades_safety_for_money():
    easy_wins, easy_prize, _ = wheel_odds.odds("easy", 0.7, games=400)
    hard_wins, hard_prize, _ = wheel_odds.odds("hard", 0.7, games=400)
    assert 0.5 < hard_wins < 0.7 < easy_wins < 0.9
    assert hard_prize > 2 * easy_prize


def test_a_long_puzzle_wraps_between_words():
    game = start("THE QUICK BROWN FOX")
    assert wheel.puzzle_lines(game, 11) == ["--- -----", "----- ---"]


def test_the_wheel_keeps_its_shape_whatever_the_wedges():
    small = wheel.wheel_picture([1], 0).splitlines()
    large = wheel.wheel_picture([wheel.LOSE_A_TURN], 0).splitlines()
    assert list(map(len, small)) == list(map(len, large))
