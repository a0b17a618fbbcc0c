"""The students' check of lab07_wheel.py: python3 tests/wheel/test_wheel_lab.py

It plays whole games, and passes as long as the rules hold. It leaves room for every
exercise, and needs nothing but Python.
"""

import io
import re
import sys
import tempfile
import unittest
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import lab07_wheel

SOLVE = "3/banana split"


def play(keys, wheel="400", players=1, phrases="BANANA SPLIT"):
    """Start a game and type the keys, with / for Enter. Return what is printed."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "phrases.txt")
        path.write_text(phrases)
        flags = [f"--phrases={path}", f"--wheel={wheel}", f"--players={players}"]
        typed, printed = io.StringIO(f"1/{keys}/".replace("/", "\n")), io.StringIO()
        fakes = mock.patch.multiple(
            sys, argv=["wheel", "--seed=1", *flags], stdin=typed
        )
        with fakes, redirect_stdout(printed), redirect_stderr(io.StringIO()):
            lab07_wheel.main()
    return printed.getvalue()


def dollars(words, text):
    """Return each sum of money that follows these words in the text."""
    sums = re.findall(re.escape(words) + r" \$(-?[\d,]+)", text)
    return [int(digits.replace(",", "")) for digits in sums]


def winnings(keys, **options):
    """Return the money that is shown before each choice of a game."""
    return dollars("Potential winnings:", play(keys, **options))


def turns(keys, wheel="400"):
    """Return whose turn it is before each choice, when three are playing."""
    return "".join(re.findall(r"Player (\d), it is", play(keys, wheel, players=3)))


class Rules(unittest.TestCase):
    def test_the_puzzle_starts_with_a_dash_for_each_letter(self):
        self.assertIn(" ------ -----\n", play("4"))

    def test_a_letter_shows_wherever_it_is(self):
        self.assertIn(" -ANANA -----\n", play("1/n/2/a"))

    def test_a_consonant_pays_the_wedge_times_its_count(self):
        self.assertEqual(winnings("1/n/1/z/1/b"), [0, 800, 800, 1200])

    def test_a_letter_cannot_be_used_twice(self):
        self.assertEqual(winnings("1/b/1/b/z"), [0, 400, 400])

    def test_a_spin_takes_no_vowel_and_a_purchase_no_consonant(self):
        self.assertEqual(winnings("1/a/b/2/n/i"), [0, 400, 150])

    def test_a_vowel_costs_250_however_often_it_appears(self):
        self.assertEqual(winnings("1/n/2/a/2/i"), [0, 800, 550, 300])

    def test_a_vowel_that_is_not_there_is_not_free(self):
        self.assertIn(winnings("1/b/2/e")[-1], range(150, 400))

    def test_a_vowel_needs_250_dollars(self):
        self.assertEqual(winnings("1/b/2/a", wheel="250"), [0, 250, 0])
        self.assertNotIn("Which vowel?", play("1/b/2", wheel="249"))

    def test_a_right_guess_wins_the_money(self):
        # Comparing two games leaves room for a bonus.
        [less] = dollars("You win", play(f"1/n/{SOLVE}", wheel="400"))
        [more] = dollars("You win", play(f"1/n/{SOLVE}", wheel="500"))
        self.assertGreaterEqual(less, 800)
        self.assertEqual(more - less, 200)

    def test_showing_the_last_letter_wins(self):
        self.assertIn("You win $", play("1/b/1/n/2/a", phrases="BANANA"))

    def test_a_wrong_guess_quitting_and_bankrupt_end_the_game_with_nothing(self):
        for text in [play("1/n/3/no"), play("1/n/4"), play("1", wheel="BANKRUPT")]:
            self.assertRegex(text, r"(?s)BANANA SPLIT\nYou win nothing.*1\) Play")
            self.assertEqual(dollars("Running total:", text), [0])

    def test_there_is_no_spin_and_no_vowel_once_none_is_hidden(self):
        self.assertIn("You cannot spin", play("1/b/1/n/1", phrases="BANANA"))
        self.assertIn("You cannot buy", play("1/n/2/a/2", phrases="BANANA"))

    def test_the_running_total_adds_up_the_prizes(self):
        text = play(f"1/n/{SOLVE}/1/1/b/{SOLVE}")
        first, second = dollars("You win", text)
        self.assertEqual(dollars("Running total:", text), [first, first + second])

    def test_no_phrase_repeats_until_all_have_been_played(self):
        phrases = ["ANT", "BEE", "CAT", "DOG", "EEL", "FOX"]
        text = play("/1/".join("444444"), phrases="\n".join(phrases))
        self.assertCountEqual(re.findall(r"phrase was:\n(.*)", text), phrases)

    def test_a_hit_keeps_the_turn_and_a_miss_passes_it(self):
        self.assertEqual(turns("1/n/2/a/2/e/1/z/1/x"), "111231")

    def test_lose_a_turn_passes_the_turn(self):
        self.assertEqual(turns("1/1/1", wheel="LOSE A TURN"), "1231")

    def test_a_player_who_is_out_gets_no_more_turns(self):
        self.assertEqual(turns("4/3/no/1/z"), "1233")
        self.assertEqual(turns("1/1/1", wheel="BANKRUPT"), "123")

    def test_only_the_solver_keeps_anything(self):
        text = play(f"1/n/1/z/1/b/{SOLVE}", players=2)
        [prize] = dollars("Player 2 | You win", text)
        self.assertEqual(dollars("Running total:", text), [0, prize])

    def test_the_players_take_turns_to_go_first(self):
        self.assertEqual(turns(f"{SOLVE}/1/{SOLVE}/1"), "123")


if __name__ == "__main__":
    unittest.main()
