"""Turn the names of styles into ink that shows on both light and dark backgrounds."""

import curses
import os
from contextlib import suppress
from functools import cache

USUAL = -1  # The terminal's own ink, which suits its background.
# Each colour on a terminal that has 256, and on one that has 8. The first are middle
# tones, with a contrast of at least 3 to 1 against both white and black.
INKS = {
    "red": (196, curses.COLOR_RED),
    "green": (28, curses.COLOR_GREEN),
    "yellow": (136, USUAL),
    "blue": (33, USUAL),
    "magenta": (164, curses.COLOR_MAGENTA),
    "cyan": (30, USUAL),
    "white": (USUAL, USUAL),
}


def start_colours() -> None:
    """Give each colour its pair, if there is colour and it is wanted."""
    attributes.cache_clear()
    if curses.has_colors() and not os.environ.get("NO_COLOR"):
        with suppress(curses.error):
            curses.start_color()
            curses.use_default_colors()
            for pair, (tone, basic) in enumerate(INKS.values(), start=1):
                curses.init_pair(pair, tone if curses.COLORS == 256 else basic, USUAL)


@cache
def attributes(style: str) -> int:
    """Return a style as curses wants it. Of two colours, the later one wins."""
    effects = colour = 0
    for word in style.split():
        if word in INKS:
            with suppress(curses.error):  # Colour was never started.
                colour = curses.color_pair(list(INKS).index(word) + 1)
        else:
            effects |= getattr(curses, f"A_{word.upper()}")
    return effects | colour
