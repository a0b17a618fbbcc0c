"""The README's animation shows the game's own screens, in a terminal's colours."""

import re
from itertools import islice
from xml.etree import ElementTree

import animation
import pytest
from animation import HIGH, PAPER, WIDE, colour, colours
from bot import Idler
from shipped_boards import board


@pytest.mark.parametrize(
    ("number", "rgb"),
    [(16, "#000000"), (17, "#00005f"), (220, "#ffd700"), (233, "#121212")],
)
def test_colours_are_xterms(number, rgb):
    assert colour(number) == rgb


def papers(text, moment):
    """Return the colour of each cell that an SVG paints, so far through its loop."""
    screen = ElementTree.fromstring(text).find("{*}g")
    strips, painted = screen.findall("{*}path"), {}
    for group in screen.iterfind("{*}g"):
        _, start, end = map(float, group[0].get("keyTimes").split(";"))
        if start <= moment < end:
            strips += group.findall("{*}path")
    for strip in strips:
        x, y, width = map(int, re.findall(r"\d+", strip.get("d"))[:3])
        for left in range(x, x + width, WIDE):
            painted[left // WIDE, y // HIGH] = strip.get("fill")
    return painted


def test_every_cell_of_every_frame_has_its_paper(monkeypatch):
    monkeypatch.setattr(animation, "Timer", Idler)  # It need not search for a launch.
    game = animation.play(board("duplex"), seed=1)
    frames = [canvas for canvas, _ in islice(game, 0, 120, 30)]
    text = animation.svg(frames)
    for number, canvas in enumerate(frames):
        painted = papers(text, (number + 0.5) / len(frames))
        assert len(set(painted.values())) > 5
        for row, cells in enumerate(canvas.rows):
            for column, (_, style) in enumerate(cells):
                assert painted.get((column, row), PAPER) == colours(style)[1]
