"""Split a line of the board language into words, and turn words into values."""

import re
from math import isfinite
from typing import NamedTuple

from gizmoball.board.items import KeyMove
from gizmoball.board.keycodes import LARGEST_KEY, NUMBERS
from gizmoball.board.properties import Properties, merged
from gizmoball.errors import BoardError, did_you_mean, quoted

# Stricter than float(), which also takes "nan", "1_0" and digits outside ASCII.
NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?")
COMMENT = re.compile(r"(?<!\S)#")  # A # at the start of a word.
NOT_TEXT = re.compile("[\0\udc80-\udcff]")  # NUL, or a byte that was not UTF-8.


class Command(NamedTuple):
    """One line's first word (its verb), the words after, and its NAME=value pairs."""

    verb: str
    words: list[str]
    properties: Properties


def split_comment(line: str) -> tuple[str, str]:
    """Return a line's command and its comment, either of which may be "".

    A line that is not text is refused.

    >>> split_comment("Square a#1 2 3  # top left")
    ('Square a#1 2 3', '# top left')
    """
    if NOT_TEXT.search(line):
        raise BoardError("this is not UTF-8 text; save the file as UTF-8", "not-utf8")
    found = COMMENT.search(line)
    start = found.start() if found else len(line)
    return line[:start].strip(), line[start:].strip()


def split_command(text: str) -> Command:
    """Split a command that is not blank and has no comment.

    >>> split_command("Square S 1 2 SCORE = 5")
    Command(verb='Square', words=['S', '1', '2'], properties={'SCORE': '5'})
    """
    tidy = " ".join(text.split()).replace(" =", "=").replace("= ", "=")
    verb, *words = tidy.split()
    if COMMENT.search(tidy):  # In a saved file, it would start a comment.
        raise BoardError("a word cannot start with #; leave it out")
    first = next((n for n, word in enumerate(words) if "=" in word), len(words))
    properties = {}
    for word in words[first:]:
        name, _, value = word.partition("=")
        if not name or not value or "=" in value or not word.isprintable():
            problem = "is not a property; write NAME=value, at the end of the line"
            raise BoardError(f"{quoted(word)} {problem}", "not-a-property")
        properties[name] = value
    return Command(verb, words[:first], merged({}, properties))


def expect(command: Command, usage: str) -> list[str]:
    """Return a command's words. Refuse more or fewer than its usage line shows."""
    wanted = usage.split()[1:]
    if len(command.words) < len(wanted):
        problem = f"too few words ({' '.join(wanted[len(command.words) :])} missing)"
        raise BoardError(f"{problem}; write: {usage}", "too-few-words")
    if len(command.words) > len(wanted):
        problem = f"too many words, from {quoted(command.words[len(wanted)])} on"
        raise BoardError(f"{problem}; write: {usage}", "too-many-words")
    return command.words


def decimal(word: str) -> float:
    """Return a word as a float, or refuse it if it is not a plain, finite number."""
    if not NUMBER.fullmatch(word):
        advice = "use a point, as in 1.5" if "," in word else "write one like 3 or 1.5"
        raise BoardError(f"{quoted(word)} is not a number; {advice}", "bad-number")
    if not isfinite(float(word)):
        advice = "write a smaller number"
        raise BoardError(f"{quoted(word)} is too large; {advice}", "bad-number")
    return float(word)


def whole(word: str) -> int:
    """Return the whole number that a word spells: 3 or 3.0, but not 3.5."""
    number = decimal(word)
    if not number.is_integer():
        message = f"{quoted(word)} is not a whole number; round it"
        raise BoardError(message, "not-a-whole-number")
    return int(number)


def key_move(key: str, way: str) -> KeyMove:
    """Return the press or release of a key, which is given by number or by name.

    >>> key_move("Space", "DOWN") == key_move("32", "down")
    True
    """
    if way.lower() not in ("down", "up"):
        advice = "write down or up"
        raise BoardError(f"{quoted(way)} is not what a key does; {advice}", "bad-key")
    number = whole(key) if NUMBER.fullmatch(key) else NUMBERS.get(key.lower(), -1)
    if not 0 <= number <= LARGEST_KEY:
        otherwise = "write a number like 32, or a name like q"
        advice = did_you_mean(key, NUMBERS) or otherwise
        raise BoardError(f"{quoted(key)} is not a key; {advice}", "bad-key")
    return KeyMove(number, way.lower())


def format_number(number: float) -> str:
    """Write a number as briefly as it can be and still be read back exactly.

    >>> format_number(3.0), format_number(0.1)
    ('3', '0.1')
    """
    return repr(number).removesuffix(".0")
