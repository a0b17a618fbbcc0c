"""Turn what a terminal sends into keys and clicks.

Most terminals send a character or an escape sequence for a press, and nothing for a
release. Those with the kitty keyboard protocol can report both.
"""

import re
from typing import NamedTuple

from gizmoball.board import keycodes

PRESS, REPEAT, RELEASE = "press", "repeat", "release"
PASTE = "paste"  # Not a key at all: its text is all that was pasted.
CTRL_C, CTRL_D, CTRL_R, CTRL_S, CTRL_U, CTRL_Z = "\3", "\4", "\22", "\23", "\25", "\32"


class Key(NamedTuple):
    """A key's number (-1 if it has none), the character it types, and its move."""

    number: int
    text: str = ""
    way: str = PRESS


class Click(NamedTuple):
    """A press of the left mouse button."""

    column: int
    row: int


class Kitty(NamedTuple):
    """The terminal's answer that it can report releases."""


Event = Key | Click | Kitty

TOKEN = re.compile(
    r"""\x1b\[200~ (?P<pasted>.*?) (?:\x1b\[201~|\Z)
      | \x1b\[M...                             # An old-style mouse report.
      | \x1b(?:\[\[|\[|O) (?P<mark>[<?]?) (?P<fields>[0-9;:]{0,40}) (?P<last>[@-~])
      | (?P<character>.)""",
    re.VERBOSE | re.DOTALL,
)
UNFINISHED = re.compile(r"\x1b(O|\[\[|\[[<?]?[0-9;:]*|\[200~[^\x1b]*)?\Z")

BY_CHARACTER = {" ": "space", "\t": "tab", "\r": "enter", "\n": "enter", "\x1b": "esc"}
BY_CHARACTER |= {"\b": "backspace", "\x7f": "backspace"}
BY_LAST = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
BY_LAST |= {"P": "f1", "Q": "f2", "R": "f3", "S": "f4", "M": "enter", "Z": "tab"}
BY_TILDE = {1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown"}
BY_TILDE |= {7: "home", 8: "end"}
FUNCTION_CODES = [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24]
BY_TILDE |= {code: f"f{n}" for n, code in enumerate(FUNCTION_CODES, start=1)}
BY_KITTY = {57441: "shift", 57442: "ctrl", 57443: "alt", 57414: "enter"}
BY_KITTY |= {57447: "shift", 57448: "ctrl", 57449: "alt"}
BY_KITTY |= {57399 + digit: str(digit) for digit in range(10)}  # The keypad.
KITTY_CONTROL = 4


def can_send(number: int, releases: bool) -> bool:
    """Return True if a terminal has a way to report a key."""
    lone_modifier = number in (keycodes.SHIFT, keycodes.CONTROL, keycodes.ALT)
    return number in keycodes.NAMES and (releases or not lone_modifier)


def decode(text: str) -> list[Event]:
    r"""Return the events in some input. Sequences that we have no use for vanish.

    >>> decode("Q\x1b[D")
    [Key(number=81, text='Q', way='press'), Key(number=37, text='', way='press')]
    >>> decode("\x1b[32;1:3u\x1b[<0;5;2M")
    [Key(number=32, text=' ', way='release'), Click(column=4, row=1)]
    """
    events: list[Event] = []
    for token in TOKEN.finditer(text):
        if token["character"]:
            events.append(typed(token["character"]))
        elif token["pasted"]:
            events.append(Key(-1, "\n".join(token["pasted"].splitlines()), PASTE))
        elif token["last"]:
            events += sequence(token["mark"], token["fields"], token["last"])
    return events


def named(name: str, text: str = "", way: str = PRESS) -> Key:
    """Return the key with a name."""
    return Key(keycodes.NUMBERS.get(name, -1), text, way)


def typed(character: str, way: str = PRESS) -> Key:
    """Return the key that types a character."""
    return named(BY_CHARACTER.get(character, character.lower()), character, way)


def sequence(mark: str, fields: str, last: str) -> list[Event]:
    """Return the event, if any, that an escape sequence stands for."""
    # Each field is a number, then perhaps a colon and another; both default to 1.
    (code, _), (second, kind), (third, _) = (
        [int(part or 1) for part in f"{field}:".split(":")[:2]]
        for field in f"{fields};;".split(";")[:3]
    )
    if mark == "?":
        return [Kitty()] if last == "u" else []
    if mark == "<":
        return [Click(second - 1, third - 1)] if (code, last) == (0, "M") else []
    way = {2: REPEAT, 3: RELEASE}.get(kind, PRESS)
    if last == "u":
        return [kitty_key(code, second - 1, way)]
    name = BY_TILDE.get(code) if last == "~" else BY_LAST.get(last)
    return [named(name, "", way)] if name else []


def kitty_key(code: int, modifiers: int, way: str) -> Key:
    """Return a key that the kitty protocol has reported by its code point."""
    if code > 127:
        name = BY_KITTY.get(code, "")
        return named(name, name if name.isdigit() else "", way)
    key = typed(chr(code), way)
    if modifiers & KITTY_CONTROL and key.text.isalpha():
        return key._replace(text=chr(code % 32))  # As Ctrl-C and the like usually come.
    return key
