"""The outlines that round and triangular kinds are drawn with. A # marks the inside."""

from itertools import cycle

RINGS = {1: ["##"], 2: ["/##\\", "\\##/"], 3: [" /##\\ ", "(####)", " \\##/ "]}


def wedge(turns: int, scale: int) -> list[str]:
    """Return the outline of a triangle, mirrored to suit its rotation."""
    slope = "/\\"[turns % 2]
    rows = [("#" * (2 * n + 1) + slope).ljust(2 * scale) for n in range(scale)]
    if turns in (0, 1):
        rows.reverse()
    return [row[::-1] for row in rows] if turns in (1, 2) else rows


def filled(outline: list[str], glyph: str) -> list[str]:
    """Return an outline with a glyph, over and over, inside it.

    >>> filled(["(####)"], "ab")
    ['(baba)']
    """
    pairs = [zip(row, cycle(glyph or " ")) for row in outline]
    return ["".join(new if old == "#" else old for old, new in row) for row in pairs]
