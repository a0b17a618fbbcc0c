"""Check a Wheel of Fortune lab: wheel_design.py, with its stubs filled in.

    python3 check_lab.py mine.py     each function: not started, right or wrong
    python3 check_lab.py handed-in   a folder or several files: a row a student

It judges what a lab does, and not its wording. The exit status is 0 only if
every lab is finished and right. It RUNS each lab, which can do whatever you
can, so first read any code that you do not trust.
"""

from __future__ import annotations  # So that Python 3.9 accepts the type `str | None`.

import argparse
import ast
import io
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NamedTuple, NoReturn

MAX_SECONDS = 10  # For all the checks of one lab.
MAX_STEPS = 500_000  # A call that takes this many steps is stuck in a loop.
MAX_PRINTED = 200_000  # A call that prints this many characters is a flood.
MAX_EXPLAINED, WIDTH = 4, 80  # These keep a report to one screen.

RIGHT, WRONG, NOT_STARTED, NOT_CHECKED = "right", "wrong", "not started", "not checked"
FILE, GAMES = "the file", "whole games"  # The parts of a lab, besides its functions.
LAB_FILE, VERDICTS_FILE = "lab.py", "verdicts.json"  # Both are in a temporary folder.
WORKER_FLAG = "--check-this-folder"  # This file runs itself with it, once for each lab.

VOWELS = list("AEIOU")
CONSONANTS = list("BCDFGHJKLMNPQRSTVWXYZ")
PHRASE = "BANANA SPLIT"


class Verdict(NamedTuple):
    """What was found about one part of a lab. If it is wrong, the rest says why."""

    state: str
    rule: str = ""
    given: str = ""  # What was passed and typed.
    expected: str = ""  # This is empty after a crash, whose error needs the room.
    got: str = ""


def main() -> int:
    """Check the labs that the command line names, and return the exit status."""
    labs = find_labs()
    if len(labs) == 1 and Path(sys.argv[-1]).is_file():
        [path] = labs.values()
        verdicts = mark(path)
        print_report(verdicts)
        return 0 if overall(verdicts) == RIGHT else 1
    width = max(len(printable(name)) for name in ["lab", *labs])
    print(f"{'lab':{width}}  verdict     right  first problem")
    states = []
    for name, path in labs.items():
        verdicts = mark(path)
        print_row(printable(name).ljust(width), verdicts)
        states.append(overall(verdicts))
    print(f"{states.count(RIGHT)} of {len(labs)} finished and right.")
    return 0 if set(states) == {RIGHT} else 1


# ---- The rules of the lab, function by function --------------------------------------


def check_read_phrases(lab: Lab) -> None:
    """Check that a file's phrases are read, and nothing else."""
    for rule, text, phrases in [
        ("each line must be a phrase", "RED FOX\nOWL\n", ["RED FOX", "OWL"]),
        ("a last line with no newline must be whole", "ANT\nOWL", ["ANT", "OWL"]),
        ("phrases must be in capitals", "It's Red!\n", ["IT'S RED!"]),
        ("a blank line must be skipped", "ANT\n\nOWL\n", ["ANT", "OWL"]),
        ("a [heading] must be skipped", "[Birds]\n[Big]\nOWL\n", ["OWL"]),
        ("a # comment must be skipped", "# Mine\nOWL\n# End\n", ["OWL"]),
    ]:
        Path("pets.txt").write_text(text, encoding="utf-8")
        call = lab.call(rule, "read_phrases", "pets.txt", note=f"which holds {text!r}")
        if not isinstance(call.value, list) or sorted(call.value, key=str) != phrases:
            call.must_return(phrases)


def check_hide_letters(lab: Lab) -> None:
    """Check that letters are hidden, and only letters."""
    for rule, phrase, puzzle in [
        ("it must return a list of dashes", "BEE", "---"),
        ("spaces must show", "A B C", "- - -"),
        ("punctuation and digits must show", "I'M 9!", "-'- 9!"),
        ("punctuation and digits must show", "1,2&3.?", "1,2&3.?"),
        *[("A to Z must be hidden", letter, "-") for letter in VOWELS + CONSONANTS],
    ]:
        lab.call(rule, "hide_letters", phrase).must_return(list(puzzle))


def check_print_board(lab: Lab) -> None:
    """Check that the board shows all that the player needs."""
    rule = "it must show the puzzle, money, letters and choices"
    for puzzle, used, money in [("--- --", "", 0), ("K-J-K", "KXJQZ", 850)]:
        call = lab.call(rule, "print_board", list(puzzle), list(used), money)
        call.must_show_text("the puzzle", puzzle)
        call.must_show_number("the money", money)
        for letter in used:
            call.must_show_text("the used letter", letter)
        for choice in [1, 2, 3, 4]:
            call.must_show_number("the choice", choice)


def check_ask_number(lab: Lab) -> None:
    """Check that every number in the range is taken, and nothing else."""
    for highest, number in [(4, 1), (4, 2), (4, 3), (4, 4), (6, 6)]:
        rule = "it must return a number from 1 to highest"
        call = lab.call(rule, "ask_number", "Choice", highest, keys=[str(number)])
        call.must_return(number)
    for bad in ["5", "0", "-1", "12", "x", "", "2.5"]:
        rule = "a bad number must be refused"
        lab.call(rule, "ask_number", "Choice", 4, keys=[bad, bad, "3"]).must_return(3)


def check_can_pick(lab: Lab) -> None:
    """Check that letters can be picked until all of them are used."""
    for used in [[], ["A", "E"], ["E", "I"], ["A", "I", "S", "T"]]:
        rule = "one unused letter must be enough"
        lab.call(rule, "can_pick", ["A", "E", "I"], used).must_return(True)
    for used in [["A", "E"], ["E", "T", "A"]]:
        call = lab.call("it must say when all are used", "can_pick", ["A", "E"], used)
        call.must_return(False)
        call.must_say_something()


def check_can_pay(lab: Lab) -> None:
    """Check that a vowel needs $250."""
    for money in [250, 251, 1000]:
        lab.call("$250 must be enough", "can_pay", money).must_return(True)
    for money in [249, 0]:
        call = lab.call("it must say that under $250 is too little", "can_pay", money)
        call.must_return(False)
        call.must_say_something()


def check_spin_wheel(lab: Lab) -> None:
    """Check that any wedge can come up, and that the one returned is shown."""
    bankrupt = lab.constant("BANKRUPT")
    wedges = [110, 220, 330, bankrupt, 440, 550, 660, 770]
    unseen = wedges.copy()
    for _ in range(300):  # A fair wheel misses a wedge less than once in 10**16 tries.
        wheel = wedges.copy()
        call = lab.call("it must show and return a wedge", "spin_wheel", wheel)
        if call.value not in wedges:
            call.fail("a wedge of that wheel", f"it returned {call.value!r}")
        if len(wheel) != len(wedges):
            call.fail("the wheel to keep its wedges", f"it has {len(wheel)}")
        if call.value == bankrupt:
            call.must_say_something()
        else:
            call.must_show_number("the wedge", call.value)
        unseen = [wedge for wedge in unseen if wedge != call.value]
        if not unseen:
            return
    call.rule = "every wedge must have a chance"
    call.fail("every wedge in 300 spins", f"it never returned {unseen[0]!r}")


def check_ask_letter(lab: Lab) -> None:
    """Check that only an unused letter of the right kind is taken."""
    for rule, kind, keys in [
        ("it must return an unused letter", "consonant", ["Y"]),
        ("it must return an unused letter", "vowel", ["U"]),
        ("it must return a capital", "consonant", ["s"]),
        ("a used letter must be refused", "consonant", ["T", "t", "S"]),
        ("a used letter must be refused", "vowel", ["E", "e", "O"]),
        ("the wrong kind must be refused", "consonant", ["A", "o", "S"]),
        ("the wrong kind must be refused", "vowel", ["B", "y", "O"]),
        ("it must get exactly one letter", "consonant", ["", "7", "?", "S"]),
        ("it must get exactly one letter", "consonant", ["BC", "S"]),
        ("each new answer must be checked", "vowel", ["E", "B", "E", "7", "o"]),
    ]:
        allowed = VOWELS if kind == "vowel" else CONSONANTS
        call = lab.call(rule, "ask_letter", kind, allowed.copy(), ["E", "T"], keys=keys)
        call.must_return(keys[-1].upper())


def check_play_letter(lab: Lab) -> None:
    """Check that a letter is revealed, counted and remembered."""
    rule = "it must reveal, record and count the letter"
    for letter, count, after in [
        ("A", 3, "-ANANA"),
        ("B", 1, "B-N-N-"),
        ("Z", 0, "--N-N-"),
    ]:
        puzzle, used = list("--N-N-"), ["N"]
        call = lab.call(rule, "play_letter", letter, "BANANA", puzzle, used)
        call.must_return(count)
        if puzzle != list(after):
            call.fail(f"puzzle to become {after}", f"it is {brief(puzzle)}")
        if sorted(used, key=str) != sorted([letter, "N"]):
            call.fail(f"used to become {['N', letter]}", f"it is {used}")
        call.must_say_something()
        if count > 1:  # "There is a B" and "There is no Z" need no number.
            call.must_show_number("the count", count)


def check_guess_phrase(lab: Lab) -> None:
    """Check that only the phrase wins, and that no guess costs nothing."""
    for rule, guess, outcome in [
        ("the right guess must win", "IT'S RED", "WON"),
        ("small letters must do too", "it's red", "WON"),
        ("a wrong guess must lose", "IT'S ROD", "LOST"),
        ("part of the phrase must lose", "IT'S", "LOST"),
        ("more than the phrase must lose", "IT'S RED HOT", "LOST"),
        ("no guess must cost nothing", "", "PLAYING"),
    ]:
        call = lab.call(rule, "guess_phrase", "IT'S RED", keys=[guess])
        call.must_return(lab.constant(outcome))


def check_is_solved(lab: Lab) -> None:
    """Check that a puzzle is solved just when it shows every letter."""
    for rule, puzzle, phrase in [
        ("a whole phrase must count as solved", "GO ON!", "GO ON!"),
        ("every letter must be showing", "-AT", "CAT"),
        ("every letter must be showing", "C-T", "CAT"),
        ("every letter must be showing", "CA-", "CAT"),
        ("a hyphen must not count as hidden", "YO-YO", "YO-YO"),
    ]:
        lab.call(rule, "is_solved", list(puzzle), phrase).must_return(puzzle == phrase)


def check_print_result(lab: Lab) -> None:
    """Check that the phrase is shown, and that only a winner is paid."""
    for rule, outcome in [
        ("a winner must see the phrase and the prize", "WON"),
        ("a loser must see the phrase, and win $0", "LOST"),
        ("a quitter must see the phrase, and win $0", "GAVE_UP"),
    ]:
        call = lab.call(rule, "print_result", PHRASE, lab.constant(outcome), 850)
        call.must_show_text("the phrase", PHRASE)
        if outcome == "WON":
            call.must_show_number("the prize", 850)
        else:
            call.must_not_pay(850)


# ---- The rules of the lab, in whole games --------------------------------------------


def check_games(lab: Lab) -> None:
    """Check that the functions make the right game together."""
    check_start(lab)
    check_turns(lab)
    check_endings(lab)


def check_start(lab: Lab) -> None:
    """Check that running the file plays a game, with any phrase of phrases.txt."""
    Path("phrases.txt").write_text("JUMBO JET\nKIWI JAM\n", encoding="utf-8")
    unseen = ["JUMBO JET", "KIWI JAM"]
    for _ in range(60):
        call = lab.load("running the file must play a random phrase", "__main__")
        unseen = [phrase for phrase in unseen if not shows(call.printed, phrase)]
        if not unseen:
            return
    call.fail("each of two phrases in 60 games", f"{unseen[0]} never came up")


def check_turns(lab: Lab) -> None:
    """Check the puzzle and the money after some turns. Then each game is quit."""
    all_consonants = " ".join(f"1 {letter}" for letter in CONSONANTS)
    all_vowels = " ".join(f"2 {letter}" for letter in VOWELS)
    for rule, wedges, keys, found, money in [
        ("a game must start with dashes and $0", [400], "", "", 0),
        ("a consonant must pay wedge times count", [400], "1 n", "N", 800),
        ("winnings must add up", [300, 150], "1 n 1 b", "NB", 750),
        ("a miss must pay nothing", [400, 100], "1 n 1 y", "N", 800),
        ("a spin must get a new consonant", [300, 150], "1 n 1 n a b", "NB", 750),
        ("a vowel must cost $250", [400], "1 n 2 a", "NA", 550),
        ("a missing vowel must cost $250", [400], "1 n 2 e", "N", 550),
        ("a vowel must be a new one", [400], "1 n 2 a 2 a b i", "NAI", 300),
        ("a vowel must be paid for in full", [120], "1 n 2", "N", 240),
        ("a bad choice must cost nothing", [400], "5 0 x 1 n", "N", 800),
        ("no guess must cost nothing", [400], "1 n 3 Enter", "N", 800),
        ("a sixth vowel must be refused", [900], f"1 n {all_vowels} 2", "NAI", 550),
        ("a 22nd spin must be refused", [100], f"{all_consonants} 1", "BNSPLT", 700),
    ]:
        typed = [key.replace("Enter", "") for key in keys.split()]
        game = lab.play(rule, PHRASE, wedges, [*typed, "4"])
        game.printed = game.replies[len(typed)]  # The board before the player quits.
        game.must_show_text("the puzzle", re.sub(f"[^ {found}]", "-", PHRASE))
        game.must_show_number("the money", money)
        if shows("".join(game.replies[: len(typed) + 1]), PHRASE):
            game.rule = "the phrase must be a secret until the end"
            game.fail("the phrase to stay hidden", "it was printed")


def check_endings(lab: Lab) -> None:
    """Check each way in which a game ends. The first spin earns $800."""
    wedges = [400, lab.constant("BANKRUPT")]
    for rule, keys, prize in [
        ("the right guess must win the money", ["1", "n", "3", "nun"], 800),
        ("showing the last letter must win", ["1", "n", "2", "u"], 550),
        ("a wrong guess must end the game with $0", ["1", "n", "3", "non"], 0),
        ("BANKRUPT must end the game with $0", ["1", "n", "1"], 0),
        ("quitting must end the game with $0", ["1", "n", "4"], 0),
    ]:
        game = lab.play(rule, "NUN", wedges, keys)
        game.printed = game.replies[-1]
        game.must_show_text("the phrase", "NUN")
        if prize > 0:
            game.must_show_number("the prize", prize)
        else:
            game.must_not_pay(800)
    if not any(lab.constant("BANKRUPT") in wheel for wheel in lab.wheels):
        game.rule = "the wheel must have a BANKRUPT"
        game.fail("BANKRUPT on the wheel given to spin_wheel", "it is not there")


CHECKS: dict[str, Callable[[Lab], None]] = {
    "read_phrases": check_read_phrases,
    "hide_letters": check_hide_letters,
    "print_board": check_print_board,
    "ask_number": check_ask_number,
    "can_pick": check_can_pick,
    "can_pay": check_can_pay,
    "spin_wheel": check_spin_wheel,
    "ask_letter": check_ask_letter,
    "play_letter": check_play_letter,
    "guess_phrase": check_guess_phrase,
    "is_solved": check_is_solved,
    "print_result": check_print_result,
}
PARTS = [*CHECKS, GAMES]
ASKERS = ["ask_number", "ask_letter", "guess_phrase"]
# What is left of each stub in wheel_design.py without its docstring and its print.
STUBS = {
    "read_phrases": "return ['WE LOVE CS']",
    "hide_letters": "return ['-'] * len(phrase)",
    "print_board": "",
    "ask_number": "if len(SAMPLE_CHOICES) == 0: return QUIT\n"
    "return SAMPLE_CHOICES.pop(0)",
    "can_pick": "return True",
    "can_pay": "return True",
    "spin_wheel": "return 400",
    "ask_letter": "if kind == 'vowel': return 'O'\nreturn 'L'",
    "play_letter": "return phrase.count(letter)",
    "guess_phrase": "return WON",
    "is_solved": "return False",
    "print_result": "",
}


# ---- Finding a value in what a lab prints --------------------------------------------

# A prize may be "nothing", and the only count that must be shown is 3.
NUMBER_WORDS = {"nothing": 0, "zero": 0, "three": 3, "thrice": 3}


def for_the_player(printed: str) -> str:
    """Return printed text without colour codes, or the prints left from the stubs."""
    text = re.sub(r"\x1b\[[\d;?]*[A-Za-z]", "", printed)
    return re.sub(rf"(?m)^ *({'|'.join(CHECKS)})\b.*", "", text)


def numbers_in(text: str) -> list[float]:
    """Return the numbers in text: "$1,200.00 or nothing" gives 1200 and 0."""
    figures = re.findall(r"\d+(?:,\d\d\d)*(?:\.\d+)?", text)
    words = re.findall("[a-z]+", text.lower())
    numbers = [float(figure.replace(",", "")) for figure in figures]
    return numbers + [NUMBER_WORDS[word] for word in words if word in NUMBER_WORDS]


def shows(text: str, wanted: str) -> bool:
    """Return True if text has these letters and dashes, however they are spaced."""
    kept = re.sub("[^A-Z-]", "", text.upper().replace("_", "-"))
    return wanted.replace(" ", "") in kept


# ---- Running one lab, inside a process of its own ------------------------------------


class Mistake(Exception):
    """The lab broke a rule. The one argument is the Verdict."""


class Stopped(BaseException):
    """The lab must stop. This is no Exception, so `except Exception` lets it by."""


class Call(io.TextIOBase):
    """One call of a lab's code. It is the keyboard and the screen, and has the result.

    Only the ASKERS get the keys. Any other question, such as "Press Enter to spin" or
    "Play again?", is answered with n.
    """

    SPARE_ENTERS = 2  # These follow the keys, in case an asker ends with a pause.

    def __init__(self, rule: str, given: str, keys: Sequence[str]) -> None:
        """Get ready to type the keys."""
        self.rule, self.given = rule, given
        self.keys = [*keys] + [""] * self.SPARE_ENTERS
        self.replies = [""]  # What is printed before the first key, and after each.
        self.printed = ""  # The text in which the must_show methods look.
        self.value: Any = None
        self.steps = 0
        self.trouble = ""  # Why the lab was stopped.

    def run(self, function: Callable[[], object]) -> None:
        """Call the function. Raise a Mistake if it crashes or has to be stopped."""
        sys.stdin = self
        with redirect_stdout(self), redirect_stderr(self):
            sys.settrace(self.count_step)
            try:
                self.value = function()
            except SystemExit as leaving:
                self.value = leaving
            except BaseException as error:
                if not self.trouble:
                    self.fail("", describe(error))
            finally:
                sys.settrace(None)
        if self.trouble:
            self.fail("it to finish", self.trouble)
        self.replies = [for_the_player(reply) for reply in self.replies]
        self.printed = "".join(self.replies)

    def count_step(self, frame: FrameType, event: str, _: object) -> Any:
        """Stop an endless loop. Python calls this before each step that it takes."""
        if frame.f_code.co_filename != LAB_FILE:
            return None
        frame.f_trace_opcodes = True  # Counting lines would miss `while True: pass`.
        self.steps += 1
        if self.steps > MAX_STEPS:
            self.stop(f"a loop near line {frame.f_lineno} never ends")
        return self.count_step

    def write(self, text: str) -> int:
        """Keep what the lab prints."""
        self.replies[-1] += text
        if self.trouble or len(self.replies[-1]) > MAX_PRINTED:
            self.stop("it printed without end")
        return len(text)

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        """Answer the lab's input()."""
        callers = traceback.walk_stack(sys._getframe())
        if not any(frame.f_code.co_name in ASKERS for frame, _ in callers):
            self.write("\n")
            return "n\n"
        if not self.keys:
            self.stop("it kept asking for more")
        self.replies.append("\n")
        return self.keys.pop(0) + "\n"

    def reconfigure(self, **_: object) -> None:
        """Let a lab choose its encoding, as it may on a real screen."""

    def stop(self, trouble: str) -> NoReturn:
        """Stop the lab, and remember the first reason, in case the lab catches this."""
        self.trouble = self.trouble or trouble
        raise Stopped

    def fail(self, expected: str, got: str) -> NoReturn:
        """Raise a Mistake that says what was expected, and what came out."""
        raise Mistake(Verdict(WRONG, self.rule, self.given, expected, got))

    def fail_to_show(self, expected: str) -> NoReturn:
        """Raise a Mistake that quotes what was printed."""
        text = " ".join(self.printed.split())
        self.fail(expected, f"it printed {text!r}" if text else "it printed nothing")

    def must_return(self, expected: object) -> None:
        """Fail unless the call returned this."""
        if self.value != expected:
            self.fail(brief(expected), f"it returned {brief(self.value)}")

    def must_say_something(self) -> None:
        """Fail if the call printed nothing."""
        if not self.printed.strip():
            self.fail_to_show("a message")

    def must_show_text(self, what: str, text: str) -> None:
        """Fail unless the call printed this phrase, puzzle or letter."""
        if not shows(self.printed, text):
            self.fail_to_show(f"{what} {text}")

    def must_show_number(self, what: str, number: int) -> None:
        """Fail unless the call printed this number."""
        if number not in numbers_in(self.printed):
            self.fail_to_show(f"{what} {number}")

    def must_not_pay(self, money: int) -> None:
        """Fail if the call printed the money, without a prize of 0 to go with it."""
        numbers = numbers_in(self.printed)
        if money in numbers and 0 not in numbers:
            self.fail("a prize of $0", f"it showed ${money} and no $0")


class Lab:
    """The lab in the current folder, and the verdicts on it so far."""

    def __init__(self) -> None:
        """Start with nothing checked."""
        self.verdicts: dict[str, Verdict] = {}
        self.part = FILE  # The part that is being checked.
        self.verdicts_file = Path(VERDICTS_FILE).resolve()
        self.wheels: list[Any] = []  # What main() has passed to spin_wheel().

    def judge(self, part: str, check: Callable[[Lab], object]) -> bool:
        """Check one part, save its verdict, and return True if it is right."""
        self.part = part
        random.seed(7)
        try:
            if part in STUBS and not self.is_started(part):
                self.save(Verdict(NOT_STARTED))
            else:
                check(self)
                self.save(Verdict(RIGHT))
        except Mistake as mistake:
            self.save(mistake.args[0])
        return self.verdicts[part].state == RIGHT

    def save(self, verdict: Verdict) -> None:
        """Write down the verdict on the present part, where mark() will find it."""
        self.verdicts[self.part] = verdict
        with self.verdicts_file.open("a", encoding="utf-8") as file:
            print(json.dumps([self.part, *verdict]), file=file)

    def run(self, call: Call, function: Callable[[], object]) -> Call:
        """Make the call. If the process ends during it, that stands as wrong."""
        self.save(Verdict(WRONG, call.rule, call.given))
        call.run(function)
        return call

    def read(self) -> None:
        """Compile the file and load it."""
        try:
            self.tree = ast.parse(Path(LAB_FILE).read_bytes(), LAB_FILE)
            self.code = compile(self.tree, LAB_FILE, "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            raise Mistake(Verdict(WRONG, describe(error))) from None
        self.load("it must load")

    def load(self, rule: str, name: str = "lab") -> Call:
        """Run the file afresh under this __name__, and quit any game that it starts."""
        module = sys.modules["lab"] = ModuleType(name)
        module.__file__ = os.path.abspath(LAB_FILE)
        self.names = vars(module)
        call = Call(rule, "Running the file, and typing 4 if asked", ["4"])
        return self.run(call, lambda: exec(self.code, self.names))

    def is_started(self, name: str) -> bool:
        """Return True if the lab has this function, and it is more than a stub."""
        for node in reversed(self.tree.body):  # Of two with one name, the last counts.
            if isinstance(node, ast.FunctionDef) and node.name == name:
                lines = [ast.unparse(statement) for statement in node.body]
                idle = rf"""['"]|pass$|\.\.\.$|print\(' *{name}\b"""
                work = "\n".join(line for line in lines if not re.match(idle, line))
                return work not in ["", ast.unparse(ast.parse(STUBS[name]))]
        return name in self.names

    def constant(self, name: str) -> Any:
        """Return the lab's value for one of the design's constants."""
        if name not in self.names:
            raise Mistake(Verdict(WRONG, f"the lab must keep the constant {name}"))
        return self.names[name]

    def call(
        self, rule: str, name: str, *args: Any, keys: Sequence[str] = (), note: str = ""
    ) -> Call:
        """Call one of the lab's functions, typing the keys, to try this rule."""
        passed = f"{name}({', '.join(brief(arg) for arg in args)})"
        given = ", ".join(filter(None, [passed, note, typing(keys)]))
        return self.run(Call(rule, given, keys), lambda: self.names[name](*args))

    def play(self, rule: str, phrase: str, wedges: list[Any], keys: list[str]) -> Call:
        """Play a game that should end at the last key. The last wedge repeats."""
        Path("phrases.txt").write_text(phrase + "\n", encoding="utf-8")
        self.load(rule)
        spins = iter(wedges)
        print_result = self.names["print_result"]
        names = ["BANKRUPT" if w == self.constant("BANKRUPT") else w for w in wedges]
        spinning = "".join(f"spin {name}, " for name in names[: keys.count("1")])
        game = Call(rule, f"{phrase}, {spinning}{typing(keys)}", keys)

        def rigged_spin(wheel: object) -> Any:
            """Stand in for spin_wheel(), which has been checked by itself."""
            self.wheels.append(wheel)
            return next(spins, wedges[-1])

        def print_result_apart(*args: object, **named: object) -> None:
            """Start a new reply, so that the result is the last one."""
            game.replies.append("")
            print_result(*args, **named)

        self.names.update(spin_wheel=rigged_spin, print_result=print_result_apart)
        self.run(game, lambda: self.names["main"]())
        if len(game.keys) > Call.SPARE_ENTERS:
            game.fail("the game to go on", "it ended before the last key")
        return game


def check_this_folder() -> None:
    """Check the lab in the current folder: the file, its functions, and whole games."""
    sys.argv, sys.path[0] = [LAB_FILE], os.getcwd()
    vars(time)["sleep"] = lambda seconds: None  # Pauses take no time,
    vars(os)["system"] = lambda command: 0  # and nor does clearing the screen.
    Path("phrases.txt").write_text(PHRASE + "\n", encoding="utf-8")
    lab = Lab()
    if not lab.judge(FILE, Lab.read):
        return
    are_right = [lab.judge(name, check) for name, check in CHECKS.items()]
    if all(are_right):
        lab.judge(GAMES, check_games)


def describe(error: BaseException) -> str:
    """Return an error's kind, its line in the lab, and its message."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == LAB_FILE]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename == LAB_FILE:
        lines, message = [error.lineno], error.msg
    place = f" at line {lines[-1]}" if lines else ""
    return f"{type(error).__name__}{place}: {message}"


def brief(value: object) -> str:
    """Return a value as Python, with a long list of characters written shortly."""
    if value in [VOWELS, CONSONANTS]:
        return "VOWELS" if value == VOWELS else "CONSONANTS"
    if isinstance(value, list) and len(value) > 3:
        text = "".join(map(str, value))
        return f"list({text!r})" if list(text) == value else repr(value)
    return repr(value)


def typing(keys: Sequence[str]) -> str:
    """Return the words for typing these lines, or "" if there are none."""
    return "typing " + " / ".join(key or "Enter" for key in keys) if keys else ""


# ---- Marking and reporting -----------------------------------------------------------


def mark(path: Path) -> dict[str, Verdict]:
    """Check a copy of a lab in a new process and folder. Return each part's verdict."""
    verdicts = {FILE: Verdict(WRONG, "it must load")}
    verdicts.update(dict.fromkeys(PARTS, Verdict(NOT_CHECKED)))
    with tempfile.TemporaryDirectory() as folder:
        try:
            shutil.copyfile(path, Path(folder, LAB_FILE))
        except OSError as error:
            return {**verdicts, FILE: Verdict(WRONG, f"unreadable: {error.strerror}")}
        saved = Path(folder, VERDICTS_FILE)
        saved.touch()
        ending = run_worker(folder)
        for line in saved.read_text(encoding="utf-8").split("\n")[:-1]:
            part, *verdict = json.loads(line)
            verdicts[part] = Verdict(*verdict)
    for part, found in verdicts.items():
        if found.given and not found.got:  # The process ended during this call.
            verdicts[part] = found._replace(expected="it to finish", got=ending)
    return verdicts


def run_worker(folder: str) -> str:
    """Run check_this_folder() there. Return the words for how it was cut short."""
    command = [sys.executable, os.path.abspath(__file__), WORKER_FLAG]
    nowhere = subprocess.DEVNULL
    try:
        subprocess.run(
            command,
            cwd=folder,
            timeout=MAX_SECONDS,
            stdin=nowhere,
            stdout=nowhere,
            stderr=nowhere,
        )
    except subprocess.TimeoutExpired:
        return f"it was still running after {MAX_SECONDS} seconds"
    return "it ended Python itself"


def overall(verdicts: dict[str, Verdict]) -> str:
    """Return the verdict on a whole lab."""
    states = {verdict.state for verdict in verdicts.values()}
    if WRONG in states:
        return WRONG
    return RIGHT if states == {RIGHT} else "unfinished"


def print_report(verdicts: dict[str, Verdict]) -> None:
    """Print a line for each part of one lab, and explain the first few mistakes."""
    explained = 0
    for part in PARTS if verdicts[FILE].state == RIGHT else [FILE]:
        state, rule, given, expected, got = verdicts[part]
        print_cut(f"{part:14}{state}: {rule}" if rule else f"{part:14}{state}")
        if given and explained < MAX_EXPLAINED:
            print_cut(f"    {given}")
            print_cut(
                f"    Expected {expected}, but {got}." if expected else f"    {got}"
            )
            explained += 1
    if overall(verdicts) == RIGHT:
        print("The lab is finished and right.")
    elif verdicts[FILE].state == RIGHT and verdicts[GAMES].state == NOT_CHECKED:
        print("Whole games are played once every function is right.")


def print_row(name: str, verdicts: dict[str, Verdict]) -> None:
    """Print one lab's row of the table."""
    right = [verdicts[part].state for part in PARTS].count(RIGHT)
    problems = [f"{p}: {v.rule}" for p, v in verdicts.items() if v.state == WRONG]
    if verdicts[FILE].got:  # This says more than that the file must load.
        problems = [f"{FILE}: {verdicts[FILE].got}"]
    problems += [f"{p}: {v.state}" for p, v in verdicts.items() if v.state != RIGHT]
    row = f"{name}  {overall(verdicts):10}  {right:2}/{len(PARTS)}  "
    print_cut(row + "".join(problems[:1]), max(WIDTH, len(row) + 40))


def print_cut(text: str, width: int = WIDTH) -> None:
    """Print text on one line, and cut it short if it is too wide."""
    line = printable(text).rstrip()
    print(line if len(line) <= width else line[: width - 3] + "...", flush=True)


def printable(text: str) -> str:
    """Return text with any control codes spelled out, so that it is safe to print."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def find_labs() -> dict[str, Path]:
    """Return the labs that the command line names, each under its name in the table."""
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=formatter)
    parser.add_argument("paths", nargs="+", type=Path, metavar="FILE_OR_FOLDER")
    options, unknown = parser.parse_known_args()
    if unknown:
        parser.error(printable(f"there is no flag {unknown[0]}"))
    paths = options.paths
    labs = {}
    for path in paths:
        if not os.path.exists(path):
            parser.error(printable(f"there is no file or folder {path}"))
        found = labs_in(path) if path.is_dir() else [path]
        if not found:
            parser.error(printable(f"there are no .py files in {path}"))
        for lab in found:
            is_only_folder = paths == [path] and path.is_dir()
            labs[str(lab.relative_to(path) if is_only_folder else lab)] = lab
    return labs


def labs_in(folder: Path) -> list[Path]:
    """Return the .py files in and below a folder, but no hidden one or this check."""
    return [
        path
        for path in sorted(folder.rglob("*.py"))
        if not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and not path.is_dir()
        and path.name != "check_lab.py"
    ]


if __name__ == "__main__":
    if sys.argv[1:] == [WORKER_FLAG]:
        check_this_folder()
        os._exit(0)  # A thread that the lab left running would hold up sys.exit().
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(main())
    except (KeyboardInterrupt, BrokenPipeError):
        pass
    except OSError as problem:  # Such as a full disk.
        print(printable(f"Cannot go on: {problem}."), file=sys.stderr)
    os._exit(1)  # sys.exit() would try the unwritten text again.
