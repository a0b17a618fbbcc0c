"""The key numbers in board files, which are Java's key codes, and their names."""

from string import ascii_lowercase, digits

BACKSPACE, TAB, ENTER, ESCAPE, DELETE = 8, 9, 10, 27, 127
SHIFT, CONTROL, ALT = 16, 17, 18
LEFT, UP, RIGHT, DOWN = 37, 38, 39, 40
LARGEST_KEY = 65535

NAMES = {  # By key number.
    BACKSPACE: "backspace",
    TAB: "tab",
    ENTER: "enter",
    SHIFT: "shift",
    CONTROL: "ctrl",
    ALT: "alt",
    ESCAPE: "esc",
    32: "space",
    33: "pageup",
    34: "pagedown",
    35: "end",
    36: "home",
    LEFT: "left",
    UP: "up",
    RIGHT: "right",
    DOWN: "down",
    DELETE: "delete",
    155: "insert",
    192: "`",
    222: "'",
    **{ord(key.upper()): key for key in ascii_lowercase + digits + ",-./;=[\\]"},
    **{111 + number: f"f{number}" for number in range(1, 13)},
}
# By name, with a second name for a few keys.
NUMBERS = {name: number for number, name in NAMES.items()} | {
    "return": ENTER,
    "control": CONTROL,
    "escape": ESCAPE,
    "del": DELETE,
}


def key_name(number: int) -> str:
    """Return what to call a key.

    >>> key_name(32), key_name(81), key_name(3)
    ('space', 'q', 'key 3')
    """
    return NAMES.get(number, f"key {number}")
