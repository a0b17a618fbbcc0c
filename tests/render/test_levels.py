"""How a picture shows levels: glass floors, what is under them, and transporters."""

import pytest
from game_helpers import SPACE, as_text, board, game, press, run, scattered
from hypothesis import given, settings
from hypothesis import strategies as st

from gizmoball.board.items import FIELD
from gizmoball.render.legend import legend
from gizmoball.render.looks import transporter_signs
from gizmoball.render.scene import Scene

ATTIC = "Platform attic 1 1 10 4 2\n"
STACKED = ATTIC + (
    "Circle under 2 2\nSquare own 4 2 PLATFORM=attic\nCircle beside 12 2\n"
    "Circle low 6 2\nSquare high 6 2 PLATFORM=attic\n"
)


def only(canvas, word, present=True):
    """Return the lines of a picture, with just what has or lacks a word of style."""
    return [
        "".join(c if (word in style) == present else " " for c, style in row[1:-1])
        for row in canvas.rows[1:-1]
    ]


def seen(layout, *lit, scale=1):
    shown = [layout.platform(name) for name in lit]
    return Scene(layout, [FIELD, *shown], scale, unlit=layout.platforms)


def test_a_pane_has_a_sparse_edge_and_a_name_that_finds_bare_floor():
    lines = seen(board(ATTIC + "Square a 2 1")).board_picture().lines()
    assert [line[:24].rstrip() for line in lines[1:7]] == [
        "|",
        "|  . [] attic, level 2",
        "|",
        "|  .                  .",
        "|  . . . . . . . . .  .",
        "|",
    ]


@pytest.mark.parametrize(
    ("lit", "solid", "dim"),
    [
        (["attic"], "        []  []          ()", "    ()"),
        ([], "    ()      ()          ()", "        []"),
    ],
)
def test_only_the_highest_lit_floor_is_solid(lit, solid, dim):
    picture = seen(board(STACKED), *lit).board_picture()
    assert only(picture, "dim", present=False)[2].rstrip() == solid
    assert only(picture, "dim")[2].rstrip() == dim


def test_a_title_stays_inside_its_pane():
    layout = board(ATTIC + "Square a 3 1\nPlatform cupboard 0 9 3 1 1")
    lines = seen(layout).board_picture().lines()
    assert lines[3].startswith("|    attic, level 2 ") and "attic" not in lines[2]
    assert lines[10].startswith("|. cupb ")


def test_a_pane_that_is_wholly_under_another_keeps_its_edge():
    layout = board("Platform a 2 4 2 3 1\nPlatform b 0 0 9 9 2")
    assert seen(layout).board_picture().lines()[7].startswith("|.   .  . ")


def test_a_ball_that_is_locked_on_an_unlit_floor_is_only_dim():
    sim = game(ATTIC + "Ball B 3 3 0 0 PLATFORM=attic")
    assert seen(sim.board).game_picture(sim).rows[4][7] == ("O", "pane1 dim")


def test_a_higher_pane_has_a_later_tint_whatever_the_order_of_the_file():
    levels = [50, 7, 7, 20, 100, 60]
    text = "".join(f"Platform p{x} {x} 0 1 1 {z}\n" for x, z in enumerate(levels))
    row = seen(board(text)).board_picture().rows[1]
    tints = [row[1 + 2 * x][1].split()[-1] for x in range(7)]
    assert tints == ["pane3", "pane1", "pane1", "pane2", "pane4", "pane4", "cloth"]


@settings(max_examples=15)
@given(st.integers(0, 999), st.integers(1, 3))
def test_an_unlit_floor_is_all_dim_and_covers_nothing(seed, scale):
    ground = as_text(*scattered(seed, bumpers=60, balls=3))
    upstairs = as_text(*scattered(seed + 1, bumpers=60, balls=3), platform="up")
    layout = board("Platform up 0 0 20 20 1\n" + ground + upstairs)
    alone = Scene(layout, [FIELD], scale).board_picture()
    both = seen(layout, scale=scale).board_picture()
    assert only(both, "dim", present=False) == only(alone, "dim", present=False)
    assert any(line.strip() for line in only(both, "dim"))


@pytest.mark.parametrize("scale", [1, 2, 3])
def test_a_ball_with_its_flippers_and_drain_shows_through_anything(scale):
    below = (
        "LeftFlipper L 3 3\nKeyConnect key z down L\nBall B 8.5 3.5 0 0\n"
        "Absorber pit 0 9 9 10 DRAIN=yes\n"
    )
    above = "Platform up 0 0 20 20 1\nAbsorber lid 0 0 20 20 PLATFORM=up"
    pictures = []
    for sim, lit in (game(SPACE + below), []), (game(SPACE + below + above), ["up"]):
        press(sim, "z")
        pictures += [seen(sim.board, *lit, scale=scale).game_picture(run(sim, 0.04))]
    alone, covered = pictures
    assert only(covered, "ball") == only(alone, "ball")
    assert only(covered, "bar") == only(alone, "bar")
    assert covered.lines()[9 * scale + 1].startswith("|" + "v=" * 9 * scale + "==")
    assert set("".join(only(covered, "dim", present=False))) == {"=", " "}


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_balls_in_one_place_the_higher_shows(order):
    balls = ["Ball low 3 3 0 0\n", "Ball high 3 3 0 0 PLATFORM=attic\n"]
    sim = game(ATTIC + "".join(balls[::order]))
    assert seen(sim.board, "attic").game_picture(sim).rows[4][7] == ("O", "ball pane1")


def test_a_flash_under_glass_does_not_cover_what_is_above():
    wires = "KeyConnect key z down low\nKeyConnect key z down under"
    sim = game(STACKED + wires)
    press(sim, "z")
    line = seen(sim.board, "attic").game_picture(sim).lines()[3]
    assert line.startswith("|    **  []  []")


def test_the_legend_tells_a_drain_from_an_absorber():
    layout = board("Absorber a 0 0 1 1\nAbsorber b 1 0 2 1 DRAIN=yes")
    samples = {name: icon.lines() for name, icon in legend(seen(layout)).items()}
    assert samples == {"Ball": ["Oo"], "Absorber": ["=="], "Drain": ["vv"]}


WAYS = ATTIC + (
    "Transporter up 0 9\nTransporter top 1 1 PLATFORM=attic\nConnect up top\n"
    "Transporter down 2 1 PLATFORM=attic\nTransporter out 1 9\nConnect down out\n"
    "Transporter to 2 9\nTransporter fro 3 9\nConnect to fro\nConnect fro to\n"
    "Transporter alone 4 9\n"
)


@pytest.mark.parametrize(
    ("scale", "ground", "attic"),
    [
        (1, "@12>@3@3@@", "1>@2"),
        (2, r"\@1/\2>/\@3/\@3/\@@/", r"/--\/vv" + "\\"),
        (3, "(^@1^)(-2>-)(@@3@)(@@3@)(@@@@)", "(-1>-)(v@2v)"),
    ],
)
def test_transporters_show_which_lead_to_which_and_which_way(scale, ground, attic):
    sim = game(WAYS)
    text = "".join(
        Scene(sim.board, sim.board.platforms, scale).game_picture(sim).lines()
    )
    assert f"|{ground} " in text and attic in text


@pytest.mark.parametrize(
    ("more", "name"),
    [
        ("", "Up to attic"),
        ("Connect up down", "Up to attic"),
        ("Connect up alone", "Transporter"),
        ("Connect up alone\nConnect up down", "Transporter"),
    ],
)
def test_a_way_up_is_called_one_only_if_it_always_is(more, name):
    assert transporter_signs(board(WAYS + more))["up"].name == name


def test_arrows_follow_a_ball_for_a_moment_after_it_changes_level():
    text = "Transporter a 5 9\nTransporter b 2 2 PLATFORM=attic\nConnect a b\n"
    sim = game(SPACE + ATTIC + text + "Ball ball 4.7 9.5 4 0")
    scene = Scene(sim.board, sim.board.platforms, 2)
    pictures = ["".join(scene.game_picture(run(sim, s)).lines()) for s in (0, 0.6, 0.4)]
    assert ["->()<-" in picture for picture in pictures] == [False, True, False]
