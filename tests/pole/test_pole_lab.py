"""The students' check of pole_code.py: python3 tests/pole/test_pole_lab.py

It plays whole games, and passes as long as the rules hold. It follows any change to
POLES and LOSING_CLICKS, and needs nothing but Python.
"""

import io
import random
import re
import sys
import unittest
from contextlib import redirect_stdout
from itertools import product
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import pole_code
from pole_code import LOSING_CLICKS, POLES

CODES = [list(code) for code in product(["up", "down"], repeat=POLES) if "up" in code]
ALL_UP = CODES[0]


def play(code, keys, *flags):
    """Play line by line against this code, a key to a line. Return what is printed."""
    typed, printed = io.StringIO("\n".join(keys)), io.StringIO()
    fakes = mock.patch.multiple(sys, argv=["pole", "--plain", *flags], stdin=typed)
    fresh = mock.patch.multiple(pole_code, view=pole_code.View(), choose_code=code.copy)
    with fakes, fresh, mock.patch("signal.signal"), redirect_stdout(printed):
        try:
            pole_code.main()
        except SystemExit as leaving:  # The end of the input leaves the game.
            assert leaving.code is None
    return printed.getvalue()


def solution(code):
    """Return the keys that raise the balls which the code wants up."""
    return "".join(str(pole + 1) for pole in range(POLES) if code[pole] == "up")


def game_of(clicks):
    """Return what is printed by a game that is solved at exactly this click."""
    raised = 1 if clicks % 2 else 2
    code = ["down"] * (POLES - raised) + ["up"] * raised
    # Clicking the first pole twice changes nothing, and never matches the code.
    return play(code, "1" * (clicks - raised) + solution(code))


class Rules(unittest.TestCase):
    def test_every_code_can_be_chosen_but_all_down(self):
        random.seed(1)
        chosen = {tuple(pole_code.choose_code()) for _ in range(2000)}
        self.assertEqual(chosen, {tuple(code) for code in CODES})

    def test_a_random_zero_is_up(self):
        with mock.patch("random.randint", side_effect=[0] + [1] * (POLES - 1)):
            self.assertEqual(pole_code.choose_code(), ["up"] + ["down"] * (POLES - 1))

    def test_a_click_sends_one_ball_to_the_other_end(self):
        text = play(ALL_UP, "22")
        self.assertEqual(re.findall(r"\[1\] (\w+)", text), ["down", "down", "down"])
        self.assertEqual(re.findall(r"\[2\] (\w+)", text), ["down", "up", "down"])

    def test_a_game_ends_when_the_balls_match_and_shows_the_code(self):
        for code in CODES:
            self.assertIn("The code was: " + " ".join(code), play(code, solution(code)))
            self.assertNotIn("The code was", play(code, solution(code)[:-1]))

    def test_each_click_counts_once_and_no_other_key_counts(self):
        counts = re.findall(r"Clicks: (\d+)", play(ALL_UP, "1x?11"))
        self.assertEqual(list(dict.fromkeys(counts)), ["0", "1", "2", "3"])

    def test_one_click_fewer_than_losing_clicks_wins(self):
        self.assertRegex(game_of(LOSING_CLICKS - 1), "(?s)Won 1, lost 0.*You win!")

    def test_losing_clicks_or_more_lose(self):
        for clicks in [LOSING_CLICKS, LOSING_CLICKS + 3]:
            self.assertRegex(game_of(clicks), "(?s)Won 0, lost 1.*You lose")

    def test_the_secret_key_shows_the_code(self):
        self.assertIn(" ".join(ALL_UP), play(ALL_UP, "?"))
        self.assertNotIn(" ".join(ALL_UP), play(ALL_UP, "1"))

    def test_a_hint_counts_the_balls_that_are_right(self):
        hints = re.findall(r"Hint: (\d+)", play(ALL_UP, "11", "--hints"))
        self.assertEqual(hints, ["1", "0"])


if __name__ == "__main__":
    unittest.main()
