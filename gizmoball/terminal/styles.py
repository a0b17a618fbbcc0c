"""Turn a style, such as "bold red", into the attributes that curses draws with."""

import curses
import os
from contextlib import suppress
from functools import cache

DEFAULT = -1  # The terminal's own text colour, or its own background colour.
# For each name, its number on a terminal with 256 colours, and on one with 8. Each must
# show on both white and black. So the first is a middle tone, with a contrast of at
# least 3 to 1 against both, and the second is DEFAULT where none of the 8 will do.
PALETTE = {
    "red": (196, curses.COLOR_RED),
    "green": (28, curses.COLOR_GREEN),
    "yellow": (136, DEFAULT),
    "blue": (33, DEFAULT),
    "magenta": (164, curses.COLOR_MAGENTA),
    "cyan": (30, DEFAULT),
    "white": (DEFAULT, DEFAULT),
}


def start_colours() -> None:
    """Set up the palette, unless the terminal has no colour or NO_COLOR is set.

    Curses draws with numbered pairs of a text colour and a background colour. Pair 1
    is the palette's first colour on the default background, and so on.
    """
    attributes.cache_clear()
    if curses.has_colors() and not os.environ.get("NO_COLOR"):
        with suppress(curses.error):
            curses.start_color()
            curses.use_default_colors()
            for pair, (tone, basic) in enumerate(PALETTE.values(), start=1):
                curses.init_pair(pair, tone if curses.COLORS == 256 else basic, DEFAULT)


@cache
def attributes(style: str) -> int:
    """Return the curses attributes for a style. Of two colours, the later one wins."""
    effects = colour = 0
    for word in style.split():
        if word in PALETTE:
            with suppress(curses.error):  # Colour was never started.
                colour = curses.color_pair(list(PALETTE).index(word) + 1)
        else:
            effects |= getattr(curses, f"A_{word.upper()}")
    return effects | colour
