"""Turn what a terminal sends into keys and clicks.

Most terminals send a character or an escape sequence for a press, and nothing for a
release. Those with the kitty keyboard protocol can report both, as

    ESC [ code : shifted : base ; modifiers : way u

where code is the key's own character, shifted is what Shift has made of it, and base
is the key at the same place on a US keyboard.
"""

import re
from collections.abc import Container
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
    aliases: tuple[int, ...] = ()  # What else it is, without Shift or on a US keyboard.
    place: int = 0  # Tells left Shift from right, and is the same going down and up.

    def among(self, numbers: Container[int]) -> int | None:
        """Return which of some keys this one is best taken for, if any."""
        return next((n for n in (self.number, *self.aliases) if n in numbers), None)


class Click(NamedTuple):
    """A press of the left mouse button."""

    column: int
    row: int


class Answer(NamedTuple):
    """A terminal's reply to a question, which is known by its last letter."""

    letter: str


Event = Key | Click | Answer
HAS_RELEASES, IDENTITY = Answer("u"), Answer("c")
FOCUS_LOST = Key(-1, way="focus lost")

PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
TOKEN = re.compile(
    r"""\x1b\[200~ (?P<pasted>.*?) (?:\x1b\[201~|\Z)
      | \x1b\[M...                             # An old-style mouse report.
      | \x1b[\[O] (?P<mark>[<?\[]?) (?P<fields>[0-9;:]{0,99}) (?P<last>[@-~])
      | (?P<character>.)""",
    re.VERBOSE | re.DOTALL,
)
UNFINISHED = re.compile(r"\x1b(O|\[[<?\[]?[0-9;:]*)?\Z")

BY_CHARACTER = {" ": "space", "\t": "tab", "\r": "enter", "\n": "enter", "\x1b": "esc"}
BY_CHARACTER |= {"\b": "backspace", "\x7f": "backspace"}
# Other terminals send no base key, so we know the commonest layout that has no a to z.
RUSSIAN, US = "йцукенгшщзхъфывапролджэячсмитьбю", "qwertyuiop[]asdfghjkl;'zxcvbnm,."
BY_CHARACTER |= dict(zip(RUSSIAN, US, strict=True))
BY_LAST = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
BY_LAST |= {"P": "f1", "Q": "f2", "R": "f3", "S": "f4", "M": "enter", "Z": "tab"}
BY_LAST |= {f"[{last}": f"f{n}" for n, last in enumerate("ABCDE", start=1)}  # Linux.
BY_TILDE = {1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown"}
BY_TILDE |= {7: "home", 8: "end"}
FUNCTION_CODES = [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24]
BY_TILDE |= {code: f"f{n}" for n, code in enumerate(FUNCTION_CODES, start=1)}
KEYPAD = [*"0123456789./*-+", "enter", "=", ",", "left", "right", "up", "down"]
KEYPAD += ["pageup", "pagedown", "home", "end", "insert", "delete"]
BY_KITTY = dict(enumerate(KEYPAD, start=57399))
BY_KITTY |= {57441: "shift", 57442: "ctrl", 57443: "alt"}
BY_KITTY |= {57447: "shift", 57448: "ctrl", 57449: "alt"}
LAST_CHARACTER = 0xD7FF  # Kitty's codes for other keys come after this.
WITH_SHIFT, WITH_CONTROL = 1, 4


def can_send(number: int, releases: bool) -> bool:
    """Return True if a terminal has a way to report a key."""
    lone_modifier = number in (keycodes.SHIFT, keycodes.CONTROL, keycodes.ALT)
    return number in keycodes.NAMES and (releases or not lone_modifier)


def decode(text: str) -> list[Event]:
    r"""Return the events in some input. Sequences that we have no use for vanish.

    >>> [key[:3] for key in decode("Q\x1b[D\x1b[32;1:3u")]
    [(81, 'Q', 'press'), (37, '', 'press'), (32, ' ', 'release')]
    >>> decode("\x1b[<0;5;2M")
    [Click(column=4, row=1)]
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


def typed(character: str) -> Key:
    """Return the key that types a character."""
    small = character.lower()
    return named(BY_CHARACTER.get(small, small), character)


def sequence(mark: str, fields: str, last: str) -> list[Event]:
    """Return the event, if any, that an escape sequence stands for."""
    # Up to three fields, each of up to three numbers. A missing one is 0.
    (code, shifted, base), (second, kind, _), (third, _, _) = (
        [int(part or 0) for part in f"{field}::".split(":")[:3]]
        for field in f"{fields};;".split(";")[:3]
    )
    if mark == "?":
        return [Answer(last)]
    if mark == "<":
        return [Click(second - 1, third - 1)] if (code, last) == (0, "M") else []
    if last == "O":
        return [FOCUS_LOST]
    way = {2: REPEAT, 3: RELEASE}.get(kind, PRESS)
    if last == "u":
        return [kitty_key(code, shifted, base or code, max(second - 1, 0), way)]
    name = BY_TILDE.get(code) if last == "~" else BY_LAST.get(mark + last)
    return [named(name, "", way)] if name else []


def kitty_key(code: int, shifted: int, base: int, modifiers: int, way: str) -> Key:
    """Return a key as what it types or, if no board could name that, by its place."""
    shown = shifted if shifted and modifiers & WITH_SHIFT else code
    keys = [coded(each) for each in (shown, code, base)]
    number, *aliases = [key.number for key in keys if key.number != -1] or [-1]
    text = keys[0].text
    if modifiers & WITH_CONTROL and ord("A") <= number <= ord("Z"):
        text = chr(number % 32)  # As Ctrl-C and the like usually come.
    return Key(number, text, way, tuple(aliases), base)


def coded(code: int) -> Key:
    """Return the key that one of the kitty protocol's codes stands for."""
    if code <= LAST_CHARACTER:
        return typed(chr(code))
    name = BY_KITTY.get(code, "")
    return named(name, name if len(name) == 1 else "")
