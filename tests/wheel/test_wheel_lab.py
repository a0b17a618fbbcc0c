"""The students' check of lab07_wheel.py: python3 tests/wheel/test_wheel_lab.py

It plays whole games, and stops at the first rule that is broken. If they all hold, it
reports each exercise as not started, right or wrong. It needs nothing but Python.
"""

import ast
import io
import re
import sys
import tempfile
import textwrap
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import cache
from itertools import count
from pathlib import Path
from unittest import mock

SCRIPT = Path(__file__).resolve().parents[2] / "lab07_wheel.py"
MAX_STEPS = 100_000  # A game that runs this many lines of the script is stuck.
SOLVE = "3/banana split"
last_game = {}  # What the report says about the game that was played last.

# ---- The rules -----------------------------------------------------------------------


def test_importing_the_script_plays_no_game():
    if run("", name="lab07_wheel")[0]:
        raise Mistake('main() only under if __name__ == "__main__"', "a game")


def test_running_the_script_starts_a_game():
    expect_words("Your choice (1-4)?", play("4"))


def test_the_puzzle_starts_with_a_dash_for_each_letter():
    expect("the puzzle", "------ -----", puzzles("4")[0])


def test_a_letter_shows_wherever_it_is():
    expect("the puzzle", "-ANANA -----", puzzles("1/n/2/a")[-1])


def test_a_consonant_pays_the_wedge_times_its_count():
    expect("winnings", "$0 $800 $800 $1,200", winnings("1/n/1/z/1/b"))


def test_a_letter_cannot_be_used_twice():
    expect("winnings", "$0 $400 $400", winnings("1/b/1/b/z"))


def test_a_spin_takes_no_vowel_and_a_purchase_no_consonant():
    expect("winnings", "$0 $400 $150", winnings("1/a/b/2/n/i"))


def test_a_vowel_costs_250_however_often_it_appears():
    expect("winnings", "$0 $800 $550 $300", winnings("1/n/2/a/2/i"))


def test_a_vowel_needs_250_dollars():
    expect("winnings", "$0 $250 $0", winnings("1/b/2/a", wheel="250"))
    expect_words("you have only $249", play("1/b/2", wheel="249"))
    expect("winnings", "$0 $249 $249", winnings("1/b/2/a", wheel="249"))


def test_each_game_starts_with_no_money():
    expect("the last winnings", "$0", winnings(f"1/n/{SOLVE}/1").split()[-1])


def test_a_right_guess_wins_the_money():
    text = play(f"1/n/{SOLVE}/1/1/n/{SOLVE}", wheel="400,500")
    expect_words("You win $", text)
    less, more = numbers(dollars("You win", text))  # Two games leave room for a bonus.
    expect("the second prize, less the first", 200, more - less)


def test_showing_the_last_letter_wins():
    expect_words("You win $", play("1/b/1/n/2/a", phrases="BANANA"))


def test_a_wrong_guess_quitting_and_bankrupt_end_the_game_with_nothing():
    for keys in ["1/n/3/no", "1/n/4", "1/n/1"]:
        text = play(keys, wheel="400,BANKRUPT")
        expect("choices asked for", 2, text.count("(1-4)?"))
        expect_words("BANANA SPLIT\nYou win nothing", text)
        expect("the total", "$0", dollars("Running total:", text))


def test_there_is_no_spin_and_no_vowel_once_none_is_hidden():
    expect_words("You cannot spin", play("1/b/1/n/1", phrases="BANANA"))
    expect_words("You cannot buy", play("1/n/2/a/2", phrases="BANANA"))


def test_the_running_total_adds_up_the_prizes():
    text = play(f"1/n/{SOLVE}/1/1/b/{SOLVE}")
    first, second = numbers(dollars("You win", text))
    totals = numbers(dollars("Running total:", text))
    expect("totals", [first, first + second], totals)


def test_no_phrase_repeats_until_all_have_been_played():
    phrases = ["ANT", "BEE", "CAT", "DOG", "EEL", "FOX"]
    text = play("/1/".join("444444"), phrases="/".join(phrases))
    expect("in any order", phrases, sorted(re.findall(r"phrase was:\n(.*)", text)))


def test_a_hit_keeps_the_turn_and_a_miss_passes_it():
    expect("turns for players", "1 1 1 2 3 1", turns("1/n/2/a/2/e/1/z/1/x"))


def test_lose_a_turn_passes_the_turn():
    expect("turns for players", "1 2 3 1", turns("1/1/1", wheel="LOSE A TURN"))


def test_a_player_who_is_out_gets_no_more_turns():
    expect("turns for players", "1 2 3 3", turns("4/3/no/1/z"))
    expect("turns for players", "1 2 3", turns("1/1/1", wheel="BANKRUPT"))


def test_only_the_solver_keeps_anything():
    text = play(f"1/n/1/z/1/b/{SOLVE}", "--players=2")
    prize = dollars("Player 2 | You win", text)
    expect("totals", f"$0 {prize}", dollars("Running total:", text))


def test_the_players_take_turns_to_go_first():
    expect("turns for players", "1 2 3", turns(f"{SOLVE}/1/{SOLVE}/1"))


def test_bankrupt_takes_the_money_of_a_team_that_stays_in():
    text = play("1/n/1", "--teams=Owls,Foxes", wheel="400,BANKRUPT")
    expect("for Owls", "$0 $800 $0", dollars("Owls | Potential winnings:", text))


RULES = [rule for name, rule in list(globals().items()) if name.startswith("test_")]

# ---- The exercises: each returns whether it is started, and raises if it is wrong ----


def free_spin():
    """A FREE SPIN wedge pays nothing and keeps the turn."""
    if not has_wedge("FREE SPIN"):
        return False
    expect("winnings", "$0 $800 $800", winnings("1/n/1", wheel="400,FREE SPIN"))
    expect("turns for players", "1 1 1", turns("1/n/1", wheel="400,FREE SPIN"))
    return True


def double():
    """A DOUBLE wedge doubles the player's money."""
    if not has_wedge("DOUBLE"):
        return False
    money = winnings("1/n/1/1", wheel="400,DOUBLE,DOUBLE")
    expect("winnings", "$0 $800 $1,600 $3,200", money)
    return True


def half_price():
    """A vowel that is not in the phrase costs half price."""
    money = winnings("1/n/2/e/2/o")
    if money == "$0 $800 $550 $300":
        return False
    expect("winnings", "$0 $800 $675 $550", money)
    return True


def bonus():
    """The prize gains $100 for each letter that nobody used."""
    prizes = dollars("You win", play(f"1/n/{SOLVE}/1/1/n/1/z/2/a/{SOLVE}"))
    if prizes == "$800 $550":
        return False
    expect("prizes", "$3,300 $2,850", prizes)
    return True


def has_wedge(name):
    """Return whether the script names this wedge. If so, it must be there in full."""
    code = SCRIPT.read_text(encoding="utf-8").split('"""', 2)[-1]  # No docstring.
    if not re.search(rf"(?im)^[^#\n]*['\"]{name}['\"]", code):
        return False
    wheels = run("", name="lab07_wheel")[1]["WHEELS"].values()
    if name not in [str(wedge).upper() for wheel in wheels for wedge in wheel]:
        raise Mistake(f"{name} on one of the WHEELS", "wheels without it")
    if excuse := re.search("There is no rule.*", play("1", wheel=name)):
        raise Mistake("a rule in play_wedge() that returns an outcome", excuse[0])
    return True


EXERCISES = [free_spin, double, half_price, bonus]

# ---- Playing -------------------------------------------------------------------------


class Mistake(AssertionError):
    """The script did something wrong. The arguments say what it should do, and did."""


def expect(what, expected, actual):
    """Raise a Mistake unless the script did just what was expected."""
    if actual != expected:
        raise Mistake(f"{what}: {expected}", f"{what}: {actual}")


def expect_words(words, text):
    """Raise a Mistake, which quotes the last turn, unless the text has these words."""
    if words not in text:
        ending = text.split("*** WHEEL")[1:2] or ["nothing"]
        raise Mistake(f'the words "{words}"', "..." + ending[0][-170:])


@cache
def compiled(script):
    """Return a script's code. Each game runs it afresh, but compiles it only once."""
    return compile(script.read_bytes(), str(script), "exec")


def run(keys, *flags, name="__main__"):
    """Run the script, typing the keys. Return what it prints, and its variables."""
    last_game.clear()
    steps, spins = count(), count()

    def count_step(frame, event, _):
        if frame.f_code.co_filename != str(SCRIPT):
            return None
        if next(steps) > MAX_STEPS:
            raise RuntimeError("a loop never ends")
        return count_step

    typed, printed = io.StringIO(keys.replace("/", "\n")), io.StringIO()
    fakes = mock.patch.multiple(sys, argv=["wheel", "--seed=1", *flags], stdin=typed)
    in_order = mock.patch("random.randrange", lambda size: next(spins) % size)
    variables, tracer = {"__name__": name, "__file__": str(SCRIPT)}, sys.gettrace()
    with fakes, in_order, redirect_stdout(printed), redirect_stderr(io.StringIO()):
        sys.settrace(count_step)
        try:
            exec(compiled(SCRIPT), variables)
        finally:
            sys.settrace(tracer)
    return printed.getvalue(), variables


def play(keys, *flags, wheel="400", phrases="BANANA SPLIT"):
    """Start a game and type the keys, with / for Enter. Return what is printed."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "phrases.txt")
        path.write_text(phrases.replace("/", "\n"), encoding="utf-8")
        try:
            return run(f"1/{keys}/", f"--phrases={path}", f"--wheel={wheel}", *flags)[0]
        finally:
            game = [f"phrase {phrases}", f"spins {wheel} in turn", *flags]
            last_game.update(Game="; ".join(game), Typed=f"1/{keys} (/ is Enter)")


def dollars(words, text):
    """Return each sum of money that follows these words, as in "$0 $1,200"."""
    return " ".join(re.findall(re.escape(words) + r" (\$[^\s!]+)", text))


def numbers(sums):
    """Return "$0 $1,200" as [0, 1200]."""
    return [ast.literal_eval(each) for each in re.sub("[$,]", "", sums).split()]


def winnings(keys, wheel="400"):
    """Return the money that is shown before each choice."""
    return dollars("Potential winnings:", play(keys, wheel=wheel))


def puzzles(keys):
    """Return the puzzle that is shown before each choice."""
    return re.findall(r"Category: .*\n\n +(.*)", play(keys)) or ["missing"]


def turns(keys, wheel="400"):
    """Return whose turn it is before each choice, when three are playing."""
    text = play(keys, "--players=3", wheel=wheel)
    return " ".join(re.findall(r"Player (\d), it is", text))


# ---- Reporting -----------------------------------------------------------------------


def explain(problem):
    """Print the last game, what was expected of it and what came out, in short."""
    if isinstance(problem, Mistake):
        expected, actual = problem.args
    else:
        frames = traceback.extract_tb(problem.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(SCRIPT)]
        place = f" at line {lines[-1]}" if lines else ""
        expected, actual = "no error", f"{type(problem).__name__}{place}: {problem}"
    for title, text in {**last_game, "Expected": expected, "Got": actual}.items():
        words = "".join(char if char.isprintable() else " " for char in text).split()
        for line in textwrap.wrap(" ".join(words), 64, max_lines=3):
            print(f"  {title + ':' if title else '':10}{line}")
            title = ""


def in_words(function):
    """Return a function's name, with spaces."""
    return function.__name__.replace("_", " ")


def main():
    """Check the rules and then the exercises. Return the exit status."""
    for rule in RULES:
        try:
            rule()
        except (Exception, SystemExit) as problem:
            print("This rule is broken, so the exercises were not checked:")
            print("  " + in_words(rule).removeprefix("test ").capitalize())
            explain(problem)
            return 1
    print(f"All {len(RULES)} rules hold.")
    status = 0
    for number, exercise in enumerate(EXERCISES, 1):
        title = f"Exercise {number} ({in_words(exercise)}):"
        try:
            print(title, "right" if exercise() else "not started")
        except (Exception, SystemExit) as problem:
            print(title, "wrong")
            if status == 0:  # One mistake at a time is enough.
                print("  " + exercise.__doc__)
                explain(problem)
            status = 1
    return status


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        sys.exit(main())
    sys.exit(1)
