"""The colours of the field and of the text beside it, as a real terminal gets them."""

from itertools import product

import pytest
from pty_session import Session

from gizmoball.board.items import COLOURS
from gizmoball.render import looks
from gizmoball.terminal.styles import DEFAULT, GREEN, MAGENTA, RED, tones

FINISHES = looks.WALL, looks.QUIET, looks.BRIGHT, looks.BAR, looks.FLASH, looks.SHADE
BOARD = """\
# Ready
Gravity 0
Platform up 5 0 4 2 1
Square wall 0 0 SCORE=0
Square scores 1 0
Ball ball 2.3 0.3 0 0
Square under 5 1
Ball below 6.3 1.3 0 0
"""


def luminance(number):
    """Return how bright one of xterm's 256 colours is, plus 0.05 as for a contrast."""
    cube = number - 16  # Six steps each of red, green and blue, and then the greys.
    steps = cube // 36, cube // 6 % 6, cube % 6
    parts = [55 + 40 * step if step else 0 for step in steps]
    parts = parts if number < 232 else [8 + 10 * (number - 232)] * 3
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


def paper(style):
    return luminance(tones(style)[1])


def contrast(style):
    low, high = sorted(map(luminance, tones(style)))
    return high / low


@pytest.mark.parametrize("colour", COLOURS)
def test_a_wall_is_quiet_what_scores_is_bright_and_the_ball_is_brightest(colour):
    finishes = ["", looks.WALL, looks.BRIGHT, looks.FLASH, looks.BALL]
    papers = [paper(f"{colour} {finish} cloth") for finish in finishes]
    assert papers == sorted(set(papers))
    assert paper(f"{colour} bright cloth") > max(
        paper(f"{c} wall cloth") for c in COLOURS
    )


def test_a_higher_pane_is_lighter():
    papers = [paper(tint) for tint in looks.TINTS]
    assert papers == sorted(set(papers))


@pytest.mark.parametrize(("colour", "tint"), list(product(COLOURS, looks.TINTS)))
def test_the_characters_can_be_read_on_any_floor(colour, tint):
    for finish in looks.QUIET, looks.BRIGHT, looks.BALL, "ball dim", "bar dim":
        assert contrast(f"{colour} {finish} {tint}") >= 3
    assert contrast(f"{colour} bright {tint} dim") >= 1.8
    assert tones(f"{colour} bright {tint} dim")[1] == tones(tint)[1]  # Not filled.


def test_text_beside_the_field_shows_on_both_white_and_black():
    inks = {tones(colour)[0] for colour in COLOURS} - {DEFAULT}
    assert len(inks) == len(COLOURS) - 1  # White is the usual ink.
    assert all(0.05 * 3 <= luminance(ink) <= 1.05 / 3 for ink in inks)
    basic = {tones(colour, is_rich=False)[0] for colour in COLOURS}
    assert basic == {DEFAULT, RED, GREEN, MAGENTA}


@pytest.mark.parametrize(("is_rich", "most"), [(True, 256), (False, 64)])
def test_curses_has_a_pair_for_every_style(is_rich, most):
    extras = ["", "dim", "rim", "reverse"]
    words = product(COLOURS, ["", looks.BALL, *FINISHES], ["", *looks.TINTS], extras)
    assert len({tones(" ".join(each), is_rich) for each in words}) < most


def cells(folder, **env):
    """Return the cells of a wall, a square, a ball, bare floor, and two under glass."""
    (folder / "board.txt").write_text(BOARD)
    with Session("-m", "gizmoball", folder / "board.txt", env=env) as session:
        session.wait_for("Ready")
        spots = (1, 1), (3, 1), (5, 1), (7, 1), (11, 2), (13, 2)
        found = [session.screen.buffer[row][column] for column, row in spots]
    assert "".join(cell.data for cell in found) == ":[O [O"
    return found


def test_with_256_colours_the_field_owes_nothing_to_the_terminals_own(tmp_path):
    found = cells(tmp_path)
    assert len({cell.bg for cell in found} - {"default"}) == len(found)
    assert not any(cell.reverse or cell.fg == "default" for cell in found)


def test_with_8_colours_solid_things_are_filled_too(tmp_path):
    papers = [cell.bg for cell in cells(tmp_path, TERM="xterm")]
    assert papers == ["blue", "red", "white", "black", "black", "cyan"]


def test_with_no_colour_what_scores_is_bold_and_only_balls_are_reversed(tmp_path):
    found = cells(tmp_path, NO_COLOR="1")
    assert {(cell.fg, cell.bg) for cell in found} == {("default", "default")}
    assert [cell.bold for cell in found] == [0, 1, 0, 0, 0, 0]
    assert [cell.reverse for cell in found] == [0, 0, 1, 0, 0, 1]
