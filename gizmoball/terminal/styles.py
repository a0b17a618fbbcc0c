"""Turn a style, such as "bold red", into the attributes that curses draws with.

Ink is the colour of a character, and paper is the colour of the rest of its cell.
"""

import curses
import os
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from gizmoball.render.looks import (
    BALL,
    BAR,
    BRIGHT,
    FLASH,
    QUIET,
    RIM,
    SHADE,
    TINTS,
    WALL,
)

DEFAULT = -1  # The terminal's own ink, or its own paper.
BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE = range(8)  # As curses has them.


class Shades(NamedTuple):
    """A terminal's numbers for the shades of one colour."""

    text: int  # Beside the field, where it must show on both white and black.
    dim: int  # For a thing under glass. The rest fill things, from dark to light.
    deep: int
    slab: int
    bright: int
    pale: int


# With 256 colours. Each text shade has a contrast of 3 to 1 with white and with black.
RICH = {
    "red": Shades(196, 131, 52, 88, 203, 217),
    "green": Shades(28, 65, 22, 28, 77, 157),
    "yellow": Shades(136, 136, 58, 94, 220, 229),
    "blue": Shades(33, 61, 24, 25, 75, 153),
    "magenta": Shades(164, 133, 53, 90, 213, 225),
    "cyan": Shades(30, 30, 23, 30, 44, 159),
    "white": Shades(DEFAULT, 103, 238, 240, 249, 253),
}
RICH_FLOORS = dict(zip(TINTS, (233, 17, 18, 19, 20), strict=True))
# With 8. Only blue is quiet, so it fills every slab, and white is kept for the ball.
BASIC = {
    "red": Shades(RED, RED, BLUE, BLUE, RED, WHITE),
    "green": Shades(GREEN, GREEN, BLUE, BLUE, GREEN, WHITE),
    "yellow": Shades(DEFAULT, YELLOW, BLUE, BLUE, YELLOW, WHITE),
    "blue": Shades(DEFAULT, CYAN, BLUE, BLUE, CYAN, WHITE),
    "magenta": Shades(MAGENTA, MAGENTA, BLUE, BLUE, MAGENTA, WHITE),
    "cyan": Shades(DEFAULT, CYAN, BLUE, BLUE, CYAN, WHITE),
    "white": Shades(DEFAULT, WHITE, BLUE, BLUE, CYAN, WHITE),
}
# With none, nothing is filled, and these effects stand in for the finishes.
PLAIN = {BRIGHT: "bold", BAR: "bold", FLASH: "bold", BALL: "reverse"}
EFFECTS = "bold", "dim", "reverse", "underline"


def tones(style: str, is_rich: bool = True) -> tuple[int, int]:
    """Return the numbers of a style's ink and paper, out of 256 colours or out of 8."""
    words, palette = style.split(), RICH if is_rich else BASIC
    colour = palette[next((w for w in reversed(words) if w in palette), "white")]
    tint = next((word for word in words if word in TINTS), None)
    if tint is None:  # It is not on the field.
        return colour.text, DEFAULT
    floor, black, white = (
        (RICH_FLOORS[tint], 16, 231) if is_rich else (BLACK, BLACK, WHITE)
    )
    fills = {
        SHADE: (colour.deep, colour.deep),
        WALL: (colour.deep, colour.slab),
        QUIET: (colour.pale, colour.deep),
        BRIGHT: (black, colour.bright),
        BAR: (black, colour.bright),
        FLASH: (black, colour.pale),
        BALL: (black, white),
    }
    if RIM in words:  # Half-way between the fill and the floor.
        fills[WALL] = colour.bright if is_rich else WHITE, colour.deep
        fills[BRIGHT] = (
            (colour.pale, colour.slab) if is_rich else (colour.bright, floor)
        )
        fills[FLASH] = fills[BRIGHT]
    if "dim" in words:  # Nothing is filled but what the player must keep an eye on.
        fills = {
            WALL: (palette["blue"].dim, floor),
            BAR: (colour.bright, colour.deep),
            BALL: (black, palette["blue"].bright),
        }
    if "reverse" in words:  # The editor's cursor.
        return black, white
    unfilled = colour.dim if "dim" in words else colour.pale, floor
    return next((fills[word] for word in words if word in fills), unfilled)


class Painter:
    """Gives the curses attributes for each style, on the terminal in use."""

    def __init__(self) -> None:
        """Start colour, unless the terminal has none or NO_COLOR is set."""
        self.has_colour = self.is_rich = False
        # Curses draws with numbered pairs of an ink and a paper. Pair 0 is fixed.
        self.pairs = {(DEFAULT, DEFAULT): 0}
        self.attributes = cache(self.work_out)
        if curses.has_colors() and not os.environ.get("NO_COLOR"):
            with suppress(curses.error):
                curses.start_color()
                curses.use_default_colors()
                self.has_colour, self.is_rich = True, curses.COLORS == 256

    def work_out(self, style: str) -> int:
        """Return the attributes for a style: its pair of tones, and its effects."""
        words, pair = {PLAIN.get(word, word) for word in style.split()}, 0
        if "dim" in words:
            words.discard("bold")
        if self.has_colour:
            ink, paper = tones(style, self.is_rich)
            if (ink, paper) not in self.pairs:
                self.pairs[ink, paper] = len(self.pairs)
                curses.init_pair(self.pairs[ink, paper], ink, paper)
            pair = curses.color_pair(self.pairs[ink, paper])
            if paper != DEFAULT:  # The tones do the work of these effects.
                words -= {"reverse"} if ink == WHITE else {"reverse", "dim"}
            if ink == BLACK:  # Many terminals would make it grey for bold.
                words.discard("bold")
        effects = [getattr(curses, f"A_{w.upper()}") for w in EFFECTS if w in words]
        return pair | sum(effects)
