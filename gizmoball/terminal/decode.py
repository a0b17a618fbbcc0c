"""Decode the text that a terminal sends into key presses and mouse clicks.

An ordinary key arrives as its character. Anything else arrives as an escape sequence,
which starts with the character ESC: the left arrow is `ESC [ D`. Most terminals send
nothing when a key is released. Those with the kitty keyboard protocol can send every
press, repeat and release, as

    ESC [ code : shifted : base ; modifiers : kind u

Here code is the Unicode number of the key's own character, shifted is that of its
character with Shift, and base is that of the key in the same position on a US
keyboard. Modifiers is 1, plus 1 for Shift, 2 for Alt and 4 for Ctrl. Kind is 1 for a
press, 2 for a repeat and 3 for a release. All but code may be left out.

A "key number" is different: it is how board files name a key, and keycodes.py lists
them. A letter's is the ASCII code of its capital.
"""

import re
from collections.abc import Container
from typing import NamedTuple

from gizmoball.board import keycodes

PRESS, REPEAT, RELEASE = "press", "repeat", "release"
PASTE = "paste"  # A paste arrives as one Key of this kind, less any final newline.
# Ctrl and a letter types the character whose code is that letter's place, from 1 to 26.
CTRL_C, CTRL_D, CTRL_R, CTRL_S, CTRL_U, CTRL_Z = map(chr, (3, 4, 18, 19, 21, 26))


class Key(NamedTuple):
    """A key's press, repeat or release; or a paste; or a change to the window.

    Only the kitty protocol fills in `aliases` and `physical`.
    """

    number: int  # Its key number, or -1 if it has none.
    text: str = ""  # The character that it types, if any.
    kind: str = PRESS  # Or REPEAT, RELEASE, PASTE, or news such as "focus lost".
    aliases: tuple[int, ...] = ()  # Its key numbers without Shift and on a US keyboard.
    physical: int = 0  # The terminal's code for the key. Left and right Shift differ.
    backwards: bool = False  # It is Tab, with Shift.

    def best_match(self, numbers: Container[int]) -> int | None:
        """Return the first of this key's number and aliases that is among some numbers.

        >>> german_slash = Key(47, "/", aliases=(55, 55))  # It is typed as Shift-7.
        >>> [german_slash.best_match(numbers) for numbers in ([55, 47], [55], [90])]
        [47, 55, None]
        """
        return next((n for n in (self.number, *self.aliases) if n in numbers), None)


class Click(NamedTuple):
    """A press of the left mouse button. The screen's top left is column 0, row 0."""

    column: int
    row: int
    dragged: bool = False  # The mouse has moved here, with the button still held.


class Reply(NamedTuple):
    """The terminal's reply to a query of ours. Its last letter says which query."""

    letter: str


Input = Key | Click | Reply
HAS_RELEASES = Reply("u")  # Only a terminal with the kitty protocol sends this reply.
IDENTITY = Reply("c")  # Every terminal sends this one, when asked what it is.
FOCUS_LOST = Key(-1, kind="focus lost")  # The user has switched to another window.
SHIFT_TAB = Key(keycodes.TAB, backwards=True)

PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
# One unit of input. The first alternative that matches wins, and those that have no
# named group are ignored. Alt and a key arrive as ESC and the key, just as Esc and
# then the key do. We take that for Alt, except before a digit (a choice from the menu
# that Esc opens), a space or a control key other than Backspace and Tab.
TOKEN = re.compile(
    r"""\x1b\[200~ (?P<pasted>.*?) (?:\x1b\[201~|\Z)
      | (?P<shift_tab> \x1b\[Z | \x1b\t)       # The second is a Linux console's.
      | \x1b\[M...                             # An old-style mouse report.
      | \x1b[\[O] (?P<prefix>[<?\[]?) (?P<fields>[0-9;:]{0,99}) (?P<final>[@-~])
      | \x1b\[ [0-9]+ \$                       # Shift and a key like Delete, in rxvt.
      | \x1b[\[O] [0-?]* [ -/]* [@-~]?         # Any other sequence, whole or cut short.
      | \x1b(?:[^0-9\x00-\x20]|\x08)           # Alt and a character, or Backspace.
      | \x1b(?=\x1b[\[O][A-D]|\x1b\[\d\d?[~$^@])  # Alt, before a special key, in rxvt.
      | (?P<character>.)""",
    re.VERBOSE | re.DOTALL,
)
# The first part of an escape sequence, at the end of the text that has come so far.
UNFINISHED = re.compile(r"\x1b(O[0-?]*|\[M.?.?|\[\[?[0-?]*)?\Z")

# The names of keys that arrive as one character.
BY_CHARACTER = {" ": "space", "\t": "tab", "\r": "enter", "\n": "enter", "\x1b": "esc"}
BY_CHARACTER |= {"\b": "backspace", "\x7f": "backspace"}
# A Russian letter counts as the US key in its position, even without kitty's help.
RUSSIAN, US = "йцукенгшщзхъфывапролджэячсмитьбю", "qwertyuiop[]asdfghjkl;'zxcvbnm,."
BY_CHARACTER |= dict(zip(RUSSIAN, US, strict=True))
# The names of keys that are known by a sequence's final letter, as in `ESC [ A`.
BY_FINAL = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
BY_FINAL |= {"P": "f1", "Q": "f2", "R": "f3", "S": "f4", "M": "enter"}
# The Linux console sends F1 to F5 as `ESC [ [ A` to `ESC [ [ E`.
BY_FINAL |= {f"[{final}": f"f{n}" for n, final in enumerate("ABCDE", start=1)}
# The names of keys that are known by the number before a tilde, as in `ESC [ 3 ~`.
BY_TILDE = {1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown"}
BY_TILDE |= {7: "home", 8: "end"}
FUNCTION_CODES = [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24]
BY_TILDE |= {code: f"f{n}" for n, code in enumerate(FUNCTION_CODES, start=1)}
# The names for kitty's own codes: the keypad, then the left and the right modifiers.
KEYPAD = [*"0123456789./*-+", "enter", "=", ",", "left", "right", "up", "down"]
KEYPAD += ["pageup", "pagedown", "home", "end", "insert", "delete"]
BY_KITTY = dict(enumerate(KEYPAD, start=57399))
BY_KITTY |= {57441: "shift", 57442: "ctrl", 57443: "alt"}
BY_KITTY |= {57447: "shift", 57448: "ctrl", 57449: "alt"}
LAST_CHARACTER = 0xD7FF  # Codes up to here are characters. Kitty's own come later.
WITH_SHIFT, WITH_CONTROL = 1, 4
WITH_NO_TEXT = 2 | 4 | 8 | 16 | 32  # Alt, Ctrl, Super, Hyper or Meta.


def can_send(number: int, releases: bool) -> bool:
    """Return True if a terminal can report the key with this number.

    Only a terminal that reports releases can report Shift, Ctrl or Alt on its own.
    """
    lone_modifier = number in (keycodes.SHIFT, keycodes.CONTROL, keycodes.ALT)
    return number in keycodes.NAMES and (releases or not lone_modifier)


def decode(text: str) -> list[Input]:
    r"""Return the keys, clicks and replies in some text, and drop unknown sequences.

    >>> [key[:3] for key in decode("Q\x1b[D\x1b[32;1:3u")]
    [(81, 'Q', 'press'), (37, '', 'press'), (32, ' ', 'release')]
    >>> decode("\x1b[<0;5;2M")
    [Click(column=4, row=1, dragged=False)]
    >>> decode("\x1bb")  # Alt-B.
    []
    """
    inputs: list[Input] = []
    for token in TOKEN.finditer(text):
        if token["character"]:
            inputs.append(key_for_character(token["character"]))
        elif token["shift_tab"]:
            inputs.append(SHIFT_TAB)
        elif token["pasted"]:
            inputs.append(Key(-1, "\n".join(token["pasted"].splitlines()), PASTE))
        elif token["final"]:
            inputs += decode_sequence(token["prefix"], token["fields"], token["final"])
    return inputs


def key_for_name(name: str, text: str = "", kind: str = PRESS) -> Key:
    """Return the Key for a name such as "left" or "q". An unknown one has number -1."""
    return Key(keycodes.NUMBERS.get(name, -1), text, kind)


def key_for_character(character: str) -> Key:
    """Return a press of the key that types a character."""
    lower = character.lower()
    return key_for_name(BY_CHARACTER.get(lower, lower), character)


def decode_sequence(prefix: str, fields: str, final: str) -> list[Input]:
    """Return a list of the one input that an escape sequence means, or an empty list.

    In `ESC [ < 0;5;2 M`, the prefix is "<", the fields are "0;5;2" and the final is
    "M". That is a mouse report: button 0 is pressed at column 5, row 2, counted from 1.
    """
    # Split at ";" into three fields, and each at ":" into three numbers, 0 if missing.
    (code, shifted, base), (second, kind_code, _), (third, _, _) = (
        [int(part or 0) for part in f"{field}::".split(":")[:3]]
        for field in f"{fields};;".split(";")[:3]
    )
    if prefix == "?":  # A reply to one of our queries.
        return [Reply(final)]
    if prefix == "<":  # A mouse report, where code is the button.
        is_left = code in (0, 32) and final == "M"  # 32 is added while it is dragged.
        return [Click(second - 1, third - 1, dragged=code == 32)] if is_left else []
    if final == "O":
        return [FOCUS_LOST]
    kind = {2: REPEAT, 3: RELEASE}.get(kind_code, PRESS)
    if final == "u":  # The kitty protocol, where code is the key's Unicode number.
        return [kitty_key(code, shifted, base or code, max(second - 1, 0), kind)]
    name = BY_TILDE.get(code) if final == "~" else BY_FINAL.get(prefix + final)
    return [key_for_name(name, "", kind)] if name else []


def kitty_key(code: int, shifted: int, base: int, modifiers: int, kind: str) -> Key:
    """Return the Key for the fields of a kitty sequence.

    Here `modifiers` is a sum of WITH_SHIFT, WITH_CONTROL and so on, with no extra 1.

    Three keys could be meant: the character typed, the same key without Shift, and the
    US key in that position. Of those that have a key number, the first gives this
    Key's number and the rest give its aliases.

    With a modifier other than Shift, a key types no text, unless Ctrl makes it a
    control code. It keeps its number, because a board may use Alt for one flipper and
    a letter for the other.
    """
    typed_code = shifted if shifted and modifiers & WITH_SHIFT else code
    keys = [key_for_code(each) for each in (typed_code, code, base)]
    number, *aliases = [key.number for key in keys if key.number != -1] or [-1]
    text = "" if modifiers & WITH_NO_TEXT else keys[0].text
    if modifiers & WITH_CONTROL and ord("A") <= number <= ord("Z"):
        text = chr(number % 32)  # The control code that other terminals would send.
    backwards = number == keycodes.TAB and bool(modifiers & WITH_SHIFT)
    return Key(number, text, kind, tuple(aliases), base, backwards)


def key_for_code(code: int) -> Key:
    """Return the Key for one kitty code, which is a character or one of kitty's own."""
    if code <= LAST_CHARACTER:
        return key_for_character(chr(code))
    name = BY_KITTY.get(code, "")
    return key_for_name(name, name if len(name) == 1 else "")
