"""The students' check of pole_code.py: python3 tests/pole/test_pole_lab.py

It plays whole games, and stops at the first rule that is broken. If they all hold, it
reports each coding exercise as not started, right or wrong. It follows any change to
POLES and LOSING_CLICKS, and needs nothing but Python.
"""

import io
import random
import re
import sys
import textwrap
import traceback
from contextlib import contextmanager, redirect_stdout, suppress
from functools import cache
from itertools import count, product
from pathlib import Path
from types import ModuleType
from unittest import mock

SCRIPT = Path(__file__).resolve().parents[2] / "pole_code.py"
MAX_STEPS = 100_000  # A game that runs this many lines above the appendix is stuck.
last_game = {}  # What the report says about the game that was played last.

# ---- The rules -----------------------------------------------------------------------


def test_importing_the_script_plays_no_game():
    with console("") as printed:
        execute("pole_code")
    if printed.getvalue():
        raise Mistake('main() only under if __name__ == "__main__"', "a game")


def test_running_the_script_starts_a_game():
    with console("") as printed:
        execute("__main__")
    expect("counts", ["0"], re.findall(r"Clicks: (\d+)", printed.getvalue()))


def test_every_code_can_be_chosen_but_all_down():
    script = load()
    random.seed(1)
    with console(""):
        chosen = {" ".join(script.choose_code()) for _ in range(500)}
    allowed = {" ".join(code) for code in codes()}
    expect("forbidden codes", [], sorted(chosen - allowed))
    expect("codes never chosen", [], sorted(allowed - chosen))


def test_a_random_zero_is_up():
    script = load()
    rolls = [0] + [1] * (script.POLES - 1)
    with console(""), mock.patch("random.randint", side_effect=rolls):
        code = script.choose_code()
    expect(f"for {rolls}, the code", ["up"] + ["down"] * (script.POLES - 1), code)


def test_a_click_sends_one_ball_to_the_other_end():
    text = play(all_up(), "22")
    expect("ball 1", ["down", "down", "down"], re.findall(r"\[1\] (\w+)", text))
    expect("ball 2", ["down", "up", "down"], re.findall(r"\[2\] (\w+)", text))


def test_a_game_ends_when_the_balls_match_and_shows_the_code():
    for code in codes():
        *before, end = replies(code, solution(code))
        expect("codes shown early", [], re.findall("code was: (.*)", "".join(before)))
        expect("codes shown", [" ".join(code)], re.findall("code was: (.*)", end))


def test_each_click_counts_once_and_no_other_key_counts():
    counts = re.findall(r"Clicks: (\d+)", play(all_up(), "1x?11"))
    expect("counts", ["0", "1", "2", "3"], list(dict.fromkeys(counts)))


def test_one_click_fewer_than_losing_clicks_wins():
    expect("the result", "You win. Won 1, lost 0", solve_in(load().LOSING_CLICKS - 1))


def test_losing_clicks_or_more_lose():
    for clicks in [load().LOSING_CLICKS, load().LOSING_CLICKS + 3]:
        expect("the result", "You lose. Won 0, lost 1", solve_in(clicks))


def test_only_the_secret_key_shows_the_code():
    shown = [" ".join(all_up()) in reply for reply in replies(all_up(), "1?1")]
    expect("the code after each key", [False, True, False], shown)


def test_a_hint_counts_the_balls_that_are_right():
    hints = re.findall(r"Hint: (\d+)", play(all_up(), "11", "--hints"))
    expect("hints", ["1", "0"], hints)


RULES = [rule for name, rule in list(globals().items()) if name.startswith("test_")]

# ---- The exercises: each returns whether it is started, and raises if it is wrong ----


def four_poles():
    """With four poles, a player who tries each code once always wins."""
    if load().POLES != 4:
        return False
    text = play(["down", "down", "down", "up"], "121312141213121")
    expect("the result", "You win. Won 1, lost 0", result(text))
    return True


def nice_move():
    """The game says "Nice move!" when a click puts a ball in the right place."""
    code = ["down"] + all_up()[1:]
    keys = "1221" + solution(code)  # Wrong up, right up, wrong down, right down, ...
    said = ["nice move" in reply.lower() for reply in replies(code, keys)]
    source = SCRIPT.read_text(encoding="utf-8").split('"""', 2)[-1]  # No docstring.
    if not any(said) and not re.search(r"(?im)^[^#\n]*nice move", source):
        return False
    clicks = [click for click, is_said in enumerate(said, 1) if is_said]
    expect("said after clicks", [2, *range(4, len(keys) + 1)], clicks)
    return True


EXERCISES = [four_poles, nice_move]

# ---- Playing -------------------------------------------------------------------------


class Mistake(AssertionError):
    """The script did something wrong. The arguments say what it should do, and did."""


def expect(what, expected, actual):
    """Raise a Mistake unless the script did just what was expected."""
    if actual != expected:
        raise Mistake(f"{what}: {expected}", f"{what}: {actual}")


@cache
def compiled(script):
    """Return a script's code, and the number of the line that starts its appendix."""
    source = script.read_bytes()
    game = source.split(b"# ==== Appendix")[0]
    return compile(source, str(script), "exec"), game.count(b"\n")


@contextmanager
def console(keys, *flags):
    """Type a key to a line, collect what is printed, and stop any endless loop."""
    steps, appendix, tracer = count(), compiled(SCRIPT)[1], sys.gettrace()

    def count_step(frame, event, _):
        if frame.f_lineno > appendix or frame.f_code.co_filename != str(SCRIPT):
            return None
        if next(steps) > MAX_STEPS:
            raise RuntimeError("a loop never ends")
        return count_step

    typed, printed = io.StringIO("\n".join(keys)), io.StringIO()
    fakes = mock.patch.multiple(sys, argv=["pole", "--plain", *flags], stdin=typed)
    no_signals = mock.patch("signal.signal", lambda number, action: None)
    with fakes, no_signals, redirect_stdout(printed):
        sys.settrace(count_step)
        try:
            yield printed
        except SystemExit as leaving:  # The end of the input leaves the game.
            if leaving.code:
                raise
        finally:
            sys.settrace(tracer)


def execute(name):
    """Run the script under this __name__, and return it as a module."""
    last_game.clear()
    script = ModuleType(name)
    exec(compiled(SCRIPT)[0], vars(script))
    return script


def load():
    """Return a fresh copy of the script, as importing it would."""
    return execute("pole_code")


def play(code, keys, *flags):
    """Play line by line against this code. Return what is printed."""
    script = load()
    script.choose_code = code.copy
    last_game.update(Code=" ".join(code), Typed=" ".join(keys))
    with console(keys, *flags) as printed:
        script.main()
    return printed.getvalue()


def replies(code, keys):
    """Return what is printed in answer to each key."""
    return play(code, keys).split("\n> ")[1 : len(keys) + 1]


def codes():
    """Return every code that the game may choose."""
    return [list(c) for c in product(["up", "down"], repeat=load().POLES) if "up" in c]


def all_up():
    """Return the code that wants every ball up."""
    return ["up"] * load().POLES


def solution(code):
    """Return the keys that raise the balls which the code wants up."""
    return "".join(str(pole) for pole, word in enumerate(code, 1) if word == "up")


def solve_in(clicks):
    """Return the result of a game that is solved at exactly this click."""
    raised = 1 if clicks % 2 else 2
    code = ["down"] * (load().POLES - raised) + ["up"] * raised
    # Clicking the first pole twice changes nothing, and never matches the code.
    return result(play(code, "1" * (clicks - raised) + solution(code)))


def result(text):
    """Return a game's verdict and the last tally, as in "You win. Won 1, lost 0"."""
    verdicts = re.findall("You win|You lose", text) or ["No verdict"]
    return ". ".join(verdicts + re.findall(r"Won \d+, lost \d+", text)[-1:])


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
