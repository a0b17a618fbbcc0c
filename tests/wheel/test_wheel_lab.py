"""The students' check of the exercises in lab07_wheel.py. Run it with python3.

It plays whole games, and stops at the first rule that is broken. If they all hold, it
reports each exercise as not started, right or wrong. It watches the players' money and
turns, so your own messages and pauses do no harm. It needs nothing but Python.
"""

import io
import re
import sys
import tempfile
import textwrap
import traceback
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import cache
from inspect import signature
from itertools import count
from pathlib import Path
from types import ModuleType
from unittest import mock

# The script is beside this file when it is handed out, and two folders up in a clone.
SCRIPT = Path(__file__).resolve().with_name("lab07_wheel.py")
if not SCRIPT.exists():
    SCRIPT = SCRIPT.parent.parent.parent / SCRIPT.name
MAX_STEPS = 100_000  # A game that runs this many lines of the script is stuck.
ASKERS = ["ask_to_play", "ask_number", "ask_letter", "guess_phrase"]
SOLVE = "3/banana split"
last_game = {}  # What the report says about the game that was played last.

# ---- The rules. None depends on a vowel's price or a bonus, which exercises change ---


def test_importing_the_script_plays_no_game():
    if printed_on_running("lab07_wheel"):
        raise Mistake('main() only under if __name__ == "__main__"', "a game")


def test_running_the_script_starts_a_game():
    if not printed_on_running("__main__"):
        raise Mistake('main() under if __name__ == "__main__"', "no game")


def test_the_puzzle_starts_with_a_dash_for_each_letter():
    expect("puzzles", ["------ -----"], play("4").puzzles)


def test_a_letter_shows_wherever_it_is():
    expect("the last puzzle", ["-ANANA -----"], play("1/n/2/a").puzzles[-1:])


def test_a_consonant_pays_the_wedge_times_its_count():
    expect("winnings", "$0 $800 $800 $1,200", winnings("1/n/1/z/1/b"))


def test_a_letter_cannot_be_used_twice():
    expect("winnings", "$0 $400 $400", winnings("1/b/1/b/z"))


def test_a_spin_takes_no_vowel_and_a_purchase_no_consonant():
    puzzles = ["------ -----", "B----- -----", "B----- ---I-"]
    expect("puzzles", puzzles, play("1/a/b/2/n/i").puzzles)


def test_a_vowel_needs_250_dollars():
    expect("the last puzzle", ["BA-A-A -----"], play("1/b/2/a", "250").puzzles[-1:])
    expect("winnings", "$0 $249 $249", winnings("1/b/2/a", "249"))


def test_each_game_starts_with_no_money():
    expect("winnings", "$0 $800 $0", winnings(f"1/n/{SOLVE}/1"))


def test_a_right_guess_wins_the_money():
    less, more = (play(f"1/n/{SOLVE}", wheel) for wheel in ["400", "500"])
    expect("outcomes", ["won"], more.endings)
    expect(
        "the total, less that with spins of 400", 200, more.totals[0] - less.totals[0]
    )


def test_showing_the_last_letter_wins():
    expect("outcomes", ["won"], play("1/b/1/n/2/a", phrases="BANANA").endings)


def test_a_wrong_guess_quitting_and_bankrupt_end_the_game_with_nothing():
    for keys, outcome in [
        ("1/n/3/no", "lost"),
        ("1/n/4", "gave up"),
        ("1/n/1", "lost"),
    ]:
        game = play(keys, "400,BANKRUPT")
        expect("outcomes", [outcome], game.endings)
        expect("the total", "$0", dollars(game.totals))
        if "BANANA SPLIT" not in game.last_words:
            raise Mistake("the phrase, BANANA SPLIT", game.last_words)


def test_there_is_no_spin_and_no_vowel_once_none_is_hidden():
    for keys in ["1/b/1/n/1/4", "1/n/2/a/2/4"]:
        expect("outcomes", ["gave up"], play(keys, phrases="BANANA").endings)


def test_the_running_total_adds_up_the_prizes():
    [prize] = play(f"1/n/{SOLVE}").totals
    totals = play(f"1/n/{SOLVE}/1/1/n/{SOLVE}").totals
    expect("totals", dollars([prize, 2 * prize]), dollars(totals))


def test_no_phrase_repeats_until_all_have_been_played():
    phrases = ["ANT", "BEE", "CAT", "DOG", "EEL", "FOX"]
    game = play("/1/".join("444444"), phrases="/".join(phrases))
    expect("in any order", phrases, sorted(game.phrases))


def test_a_hit_keeps_the_turn_and_a_miss_passes_it():
    expect("turns for players", "1 1 1 2 3 1", turns("1/n/2/a/2/e/1/z/1/x"))


def test_lose_a_turn_passes_the_turn():
    expect("turns for players", "1 2 3 1", turns("1/1/1", "LOSE A TURN"))


def test_a_player_who_is_out_gets_no_more_turns():
    expect("turns for players", "1 2 3 3", turns("4/3/no/1/z"))
    expect("turns for players", "1 2 3", turns("1/1/1", "BANKRUPT"))


def test_only_the_solver_keeps_anything():
    game = play(f"1/n/1/z/1/b/{SOLVE}", "400", "--players=2")
    expect("who has a total", [False, True], [total > 0 for total in game.totals])


def test_the_players_take_turns_to_go_first():
    expect("turns for players", "1 2 3", turns(f"{SOLVE}/1/{SOLVE}/1"))


def test_bankrupt_takes_the_money_of_a_team_that_stays_in():
    game = play("1/n/1/1/z", "400,BANKRUPT", "--teams=Owls,Foxes")
    expect("for Owls", "$0 $800 $0 $0", dollars(money[0] for money in game.money))


RULES = [rule for name, rule in list(globals().items()) if name.startswith("test_")]

# ---- The exercises: each returns whether it is started, and raises if it is wrong ----


def free_spin():
    """A FREE SPIN wedge pays nothing and keeps the turn."""
    if not has_wedge("FREE SPIN"):
        return False
    expect("winnings", "$0 $800 $800", winnings("1/n/1", "400,FREE SPIN"))
    expect("turns for players", "1 1 1", turns("1/n/1", "400,FREE SPIN"))
    return True


def double():
    """A DOUBLE wedge doubles the player's money."""
    if not has_wedge("DOUBLE"):
        return False
    money = winnings("1/n/1/1", "400,DOUBLE,DOUBLE")
    expect("winnings", "$0 $800 $1,600 $3,200", money)
    return True


def half_price():
    """A vowel costs $250 if it is in the phrase, and half of that if it is not."""
    after_hits = winnings("1/n/2/a/2/i")
    expect("winnings, as A and I are in the phrase", "$0 $800 $550 $300", after_hits)
    after_misses = winnings("1/n/2/e/2/o")
    if after_misses == after_hits:
        return False
    expect("winnings, as E and O are not in it", "$0 $800 $675 $550", after_misses)
    return True


def bonus():
    """The prize gains $100 for each letter that nobody used."""
    game = play(f"1/n/{SOLVE}/1/1/n/1/z/2/a/{SOLVE}")
    first, second = game.money[1][0], game.money[-1][0]  # Just before each solve.
    if game.totals == [first, first + second] and game.prizes == [first, second]:
        return False
    prizes = [first + 2500, second + 2300]
    expect("totals", dollars([prizes[0], sum(prizes)]), dollars(game.totals))
    shown = re.findall(r"\d+", game.last_words.replace(",", ""))
    if str(prizes[1]) not in shown and "2300" not in shown:
        raise Mistake(f"the prize, ${prizes[1]:,}, or its bonus", game.last_words)
    return True


def has_wedge(name):
    """Return whether the script names this wedge. If so, it must be there in full."""
    code = SCRIPT.read_text(encoding="utf-8").split('"""', 2)[-1]  # No docstring.
    if not re.search(rf"(?im)^[^#\n]*['\"]{name}['\"]", code):
        return False
    with console(""):
        wheels = load("lab07_wheel").WHEELS.values()
    if name not in [str(wedge).upper() for wheel in wheels for wedge in wheel]:
        raise Mistake(f"{name} on one of the WHEELS", "wheels without it")
    game = play("1", name)
    wanted = "a rule in play_wedge() that returns an outcome, such as PLAYING"
    if excuse := re.search("There is no rule.*", game.last_words):
        raise Mistake(wanted, excuse[0])
    for outcome in game.outcomes:
        if outcome not in ["playing", "missed", "won", "lost", "gave up"]:
            raise Mistake(wanted, f"it returned {outcome!r}")
    return True


EXERCISES = [free_spin, double, half_price, bonus]

# ---- Playing -------------------------------------------------------------------------


class Mistake(AssertionError):
    """The script did something wrong. The arguments say what it should do, and did."""


def expect(what, expected, actual):
    """Raise a Mistake unless the script did just what was expected."""
    if actual != expected:
        raise Mistake(f"{what}: {expected}", f"{what}: {actual}")


class Console(io.StringIO):
    """The keyboard and the screen. Only the ASKERS get keys, and a pause gets Enter."""

    def __init__(self, keys):
        super().__init__()
        self.keys = keys.split("/") if keys else []
        self.last_key_at = 0  # How much had been printed when the last key was typed.

    def readline(self, size=-1):
        callers = traceback.walk_stack(sys._getframe())
        if not any(frame.f_code.co_name in ASKERS for frame, _ in callers):
            return "\n"
        if not self.keys:
            sys.exit()
        self.last_key_at = self.tell()
        return self.keys.pop(0) + "\n"


class Game:
    """What happened in a run of the script, as its functions were told it."""

    def __init__(self):
        self.puzzles, self.money, self.turns = [], [], []  # At each board.
        self.outcomes = []  # After each choice.
        self.phrases, self.endings, self.prizes, self.totals = (
            [],
            [],
            [],
            [],
        )  # At ends.
        self.last_words = ""  # What was printed after the last key.

    def print_board(self, category, phrase, puzzle, used, players, turns, *_):
        self.puzzles.append("".join(puzzle))
        self.money.append([player["money"] for player in players])
        self.turns.append(players.index(turns[0]) + 1)

    def next_turns(self, turns, outcome, *_):
        self.outcomes.append(outcome)

    def print_result(self, phrase, outcome, player, everyone, *_):
        self.phrases.append(phrase)
        self.endings.append(outcome)
        self.prizes.append(player["money"])
        self.totals += [each["total"] for each in everyone]


@cache
def compiled(script):
    """Return a script's code. Each game runs it afresh, but compiles it only once."""
    return compile(script.read_bytes(), str(script), "exec")


@contextmanager
def console(keys, *flags):
    """Type the keys, collect what is printed, skip sleeps, and stop endless loops."""
    steps, tracer, screen = count(), sys.gettrace(), Console(keys)

    def count_step(frame, event, _):
        if frame.f_code.co_filename != str(SCRIPT):
            return None
        if next(steps) > MAX_STEPS:
            raise RuntimeError("a loop never ends")
        return count_step

    fakes = mock.patch.multiple(sys, argv=["wheel", "--seed=1", *flags], stdin=screen)
    no_sleep = mock.patch("time.sleep", lambda seconds: None)
    with fakes, no_sleep, redirect_stdout(screen), redirect_stderr(io.StringIO()):
        sys.settrace(count_step)
        try:
            yield screen
        except SystemExit as leaving:  # The end of the keys leaves the game.
            if leaving.code:
                raise
        finally:
            sys.settrace(tracer)


def load(name):
    """Run the script under this __name__, and return it as a module."""
    last_game.clear()
    script = ModuleType(name)
    script.__file__ = str(SCRIPT)
    exec(compiled(SCRIPT), vars(script))
    return script


def printed_on_running(name):
    """Return what the script prints under this __name__, when asked for --help."""
    with console("", "--help") as screen:
        load(name)
    return screen.getvalue()


def watch(script, watcher):
    """Show the watcher each call of the script's function that has its name."""
    function = getattr(script, watcher.__name__)

    def watched(*args, **named):
        watcher(*signature(function).bind(*args, **named).args)
        return function(*args, **named)

    setattr(script, watcher.__name__, watched)


def play(keys, wheel="400", *flags, phrases="BANANA SPLIT"):
    """Start a game and type the keys, with / for Enter. Return what happened."""
    game, spins = Game(), count()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "phrases.txt")
        path.write_text(phrases.replace("/", "\n"), encoding="utf-8")
        files = [f"--phrases={path}", f"--wheel={wheel}"]
        with console(f"1/{keys}", *files, *flags) as screen:
            script = load("lab07_wheel")
            setting = [f"phrase {phrases}", f"spins {wheel} in turn", *flags]
            last_game.update(Game="; ".join(setting), Typed=f"1/{keys} (/ is Enter)")
            for watcher in [game.print_board, game.next_turns, game.print_result]:
                watch(script, watcher)
            spin_wheel = script.spin_wheel
            script.spin_wheel = lambda player, wedges: spin_wheel(
                player, [wedges[next(spins) % len(wedges)]]
            )
            script.main()
    game.last_words = screen.getvalue()[screen.last_key_at :]
    return game


def dollars(sums):
    """Return [0, 1200] as "$0 $1,200"."""
    return " ".join(f"${each:,}" for each in sums)


def winnings(keys, wheel="400"):
    """Return the money that one player has before each choice."""
    return dollars(money[0] for money in play(keys, wheel).money)


def turns(keys, wheel="400"):
    """Return whose turn it is before each choice, when three are playing."""
    return " ".join(map(str, play(keys, wheel, "--players=3").turns))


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
