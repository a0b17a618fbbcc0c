"""The students' check of the exercises in pole_code.py. Run it with python3.

It plays whole games, and stops at the first rule that is broken. If they all hold, it
reports each coding exercise as not started, right or wrong. It follows any change to
POLES and LOSING_CLICKS, and your own messages and pauses do no harm. It needs nothing
but Python.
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

# The script is beside this file when it is handed out, and two folders up in a clone.
SCRIPT = Path(__file__).resolve().with_name("pole_code.py")
if not SCRIPT.exists():
    SCRIPT = SCRIPT.parent.parent.parent / SCRIPT.name
MAX_CLICKS = 40  # No longer game is played, however large LOSING_CLICKS is.
MAX_STEPS = 100_000  # A game that runs this many lines above the appendix is stuck.
WIN, LOSS = "a win; won 1, lost 0", "a loss; won 0, lost 1"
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
    if not printed.getvalue():
        raise Mistake('main() under if __name__ == "__main__"', "no game")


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
    balls = play(all_up(), "22").balls
    expect("ball 1", ["down", "down", "down"], [words[0] for words in balls])
    expect("ball 2", ["down", "up", "down"], [words[1] for words in balls])


def test_a_game_ends_when_the_balls_match_and_shows_the_code():
    for code in codes():
        keys = solution(code)
        game = play(code, keys)
        expect("the game is over after click", len(keys), game.over_at)
        expect("the code is shown", True, " ".join(code) in game.replies[-1])


def test_each_click_counts_once_and_no_other_key_counts():
    expect("counts", [0, 1, 1, 1, 2, 3], play(all_up(), "1x?11").clicks)


def test_one_click_fewer_than_losing_clicks_wins():
    expect("the result", WIN, solve_in(min(load().LOSING_CLICKS - 1, MAX_CLICKS)))


def test_losing_clicks_or_more_lose():
    for clicks in [load().LOSING_CLICKS, load().LOSING_CLICKS + 3]:
        if clicks <= MAX_CLICKS:
            expect("the result", LOSS, solve_in(clicks))


def test_only_the_secret_key_shows_the_code():
    shown = [" ".join(all_up()) in reply for reply in play(all_up(), "1?1").replies]
    expect("the code after each key", [False, True, False], shown)


def test_a_hint_counts_the_balls_that_are_right():
    replies = play(all_up(), "11", "--hints").replies
    hints = [re.findall(r"Hint: (\d+)", reply)[-1:] for reply in replies]
    expect("hints", ["1", "0"], sum(hints, []))


RULES = [rule for name, rule in list(globals().items()) if name.startswith("test_")]

# ---- The exercises: each returns whether it is started, and raises if it is wrong ----


def four_poles():
    """LOSING_CLICKS is the smallest that lets careful play always win."""
    if load().POLES != 4:
        return False
    longest = len(codes())  # Careful play tries a new code at every click.
    results = [solve_in(longest), solve_in(longest + 1)]
    last_game.clear()  # The keys would give the answer away.
    limit = f"with LOSING_CLICKS = {load().LOSING_CLICKS},"
    if results[0] != WIN:
        raise Mistake("a win by trying each code once", f"{limit} too few clicks")
    if results[1] != LOSS:
        raise Mistake("no click to spare", f"{limit} more clicks than are needed")
    return True


def nice_move():
    """The game says "Nice move!" when a click puts a ball in the right place."""
    code = ["down"] + all_up()[1:]
    keys = "1221" + solution(code)  # Wrong up, right up, wrong down, right down, ...
    game = play(code, keys)
    praise = re.compile(r"(?i)(?<![a-z] )nice move")  # And not "not a nice move".
    if praise.search(game.stray):
        raise Mistake('say("Nice move!")', "print(), which spoils the full screen")
    said = [praise.search(reply) for reply in game.replies]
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


class Game(io.StringIO):
    """The keyboard and the screen, which remember what happened after each key."""

    def __init__(self, keys):
        super().__init__()
        self.keys = list(keys)
        self.script = None  # The module that is playing, if it is to be watched.
        self.balls, self.clicks = [], []  # At the start, and after each key.
        self.replies = []  # What the appendix prints after each key.
        self.stray = ""  # What the game prints for itself, and not by the appendix.
        self.result, self.over_at = "no result", None

    def write(self, text):
        caller = sys._getframe(1)
        if caller.f_code.co_filename == str(SCRIPT) and not in_appendix(caller):
            self.stray += text
        elif self.replies:
            self.replies[-1] += text
        return super().write(text)

    def readline(self, size=-1):
        callers = [f.f_code.co_name for f, _ in traceback.walk_stack(sys._getframe())]
        if "ask" not in callers or "pause" in callers:
            return "\n"  # A pause gets Enter, and uses up no key.
        if self.script:
            view = self.script.view
            self.balls.append([self.script.word_for(height) for height in view.goals])
            self.clicks.append(view.clicks)
        if not self.keys:
            sys.exit()
        self.replies.append("")
        return self.keys.pop(0) + "\n"

    def watch(self, name, verdict):
        """Note the result whenever the script's function of this name is called."""
        announce = getattr(self.script, name)

        def watched(*args, **named):
            announce(*args, **named)
            self.result = f"{verdict}; {self.script.view.tally.lower()}"
            self.over_at = len(self.replies)

        setattr(self.script, name, watched)


def in_appendix(frame):
    """Return whether a frame of the script is below the appendix's banner."""
    return frame.f_lineno > compiled(SCRIPT)[1]


@cache
def compiled(script):
    """Return a script's code, and the number of the line that starts its appendix."""
    source = script.read_bytes()
    game = source.split(b"# ==== Appendix")[0]
    return compile(source, str(script), "exec"), game.count(b"\n")


@contextmanager
def console(keys, *flags):
    """Type a key to a line, collect what is printed, skip sleeps and stop loops."""
    steps, tracer, game = count(), sys.gettrace(), Game(keys)

    def count_step(frame, event, _):
        if frame.f_code.co_filename != str(SCRIPT) or in_appendix(frame):
            return None
        if next(steps) > MAX_STEPS:
            raise RuntimeError("a loop never ends")
        return count_step

    fakes = mock.patch.multiple(sys, argv=["pole", "--plain", *flags], stdin=game)
    no_signals = mock.patch("signal.signal", lambda number, action: None)
    no_sleep = mock.patch("time.sleep", lambda seconds: None)
    with fakes, no_signals, no_sleep, redirect_stdout(game):
        sys.settrace(count_step)
        try:
            yield game
        except SystemExit as leaving:  # The end of the keys leaves the game.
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
    """Play line by line against this code. Return what happened."""
    script = load()
    script.choose_code = code.copy
    last_game.update(Code=" ".join(code), Typed=" ".join(keys))
    with console(keys, *flags) as game:
        game.script = script
        game.watch("announce_win", "a win")
        game.watch("announce_loss", "a loss")
        script.main()
    return game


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
    return play(code, "1" * (clicks - raised) + solution(code)).result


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
    if len(sys.argv) > 1:
        print(
            f"This takes no arguments: it checks only {SCRIPT.name}.", file=sys.stderr
        )
        print("For a Wheel lab of your own: python3 check_lab.py FILE", file=sys.stderr)
        sys.exit(2)
    if not SCRIPT.exists():
        sys.exit(f"Cannot find {SCRIPT.name}. Put it in the same folder as this check.")
    with suppress(KeyboardInterrupt, BrokenPipeError):
        sys.exit(main())
    sys.exit(1)
