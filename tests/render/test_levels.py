"""How a picture shows levels: outlines, shadows, transporters and what lies below."""

import pytest
from game_helpers import SPACE, as_text, board, game, run, scattered
from hypothesis import given, settings
from hypothesis import strategies as st

from gizmoball.board.items import FIELD
from gizmoball.editor.field import FieldPicture
from gizmoball.render.looks import transporter_signs
from gizmoball.render.scene import Scene

ATTIC = "Platform attic 1 1 10 3 2\n"


def corner(canvas, height=7):
    return [line[:26].rstrip() for line in canvas.lines()[1:height]]


def outlined(layout, shown=(FIELD,), scale=1):
    scene = Scene(layout, list(shown), scale)
    scene.outline(layout.platforms)
    return scene


def test_an_upper_floor_is_a_dashed_outline_whose_name_finds_bare_floor():
    layout = board(ATTIC + "Square a 2 1\nCircle b 1 2\nSquare c 5 2 PLATFORM=attic")
    assert corner(outlined(layout).board_picture(), height=5) == [
        "|",
        "|  ' [] attic, level 2",
        "|  ()                 '",
        "|  ' - - - - - - - - -'",
    ]


@settings(max_examples=15)
@given(
    st.integers(0, 999), st.integers(1, 3), *[st.integers(0, 14)] * 2, st.integers(1, 6)
)
def test_an_outline_is_faint_has_a_name_and_covers_nothing(seed, scale, x, y, size):
    text = as_text(*scattered(seed, bumpers=30, balls=3))
    layout = board(f"Platform up {x} {y} {size} 6 1\n" + text)
    plain = Scene(layout, [FIELD], scale).board_picture()
    marked = outlined(layout, scale=scale).board_picture()
    pairs = zip(sum(plain.rows, []), sum(marked.rows, []), strict=True)
    changes = [(old, new) for old, new in pairs if old != new]
    assert {(old, style) for old, (_, style) in changes} == {((" ", ""), "dim")}
    assert " up" in "".join(marked.lines())


def test_a_lower_floor_is_not_outlined_on_the_one_in_play():
    layout = board(ATTIC + "Platform hall 2 2 9 9 1")
    shown = [FIELD, layout.platform("attic")]
    lines = outlined(layout, shown).board_picture().lines()
    assert all(line[2:24] == f"|{' ' * 20}|" for line in lines[2:5])
    assert " hall, level 1 " in lines[7]


def test_a_trail_is_drawn_over_an_outline():
    sim = game(ATTIC)
    picture = outlined(sim.board).game_picture(sim, [(FIELD.name, 1.1, 2.5)])
    assert picture.lines()[3].startswith("|  .  ")


def test_a_raised_floor_has_its_level_and_a_shadow_that_hides_nothing():
    layout = board(ATTIC + "Circle c 6 5")
    picture = Scene(layout, layout.platforms, 1).board_picture()
    assert corner(picture) == [
        "| +-attic, level 2-----+",
        "| |                    |%",
        "| |                    |%",
        "| |                    |%",
        "| +--------------------+%",
        "|   %%%%%%%%%()%%%%%%%%%%",
    ]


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
        (2, r"\@1/\2>/\@3/\@3/\@@/", r'/""\/vv' + "\\"),
        (3, "(^@1^)( 2> )(@@3@)(@@3@)(@@@@)", "( 1> )(v@2v)"),
    ],
)
def test_transporters_show_which_lead_to_which_and_which_way(scale, ground, attic):
    sim = game(WAYS)
    text = "".join(
        Scene(sim.board, sim.board.platforms, scale).game_picture(sim).lines()
    )
    assert f"|{ground} " in text and f"|{attic} " in text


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
    assert transporter_signs(board(WAYS + more))["up"][-1] == name


def test_arrows_follow_a_ball_for_a_moment_after_it_changes_level():
    text = "Transporter a 5 9\nTransporter b 2 2 PLATFORM=attic\nConnect a b\n"
    sim = game(SPACE + ATTIC + text + "Ball ball 4.7 9.5 4 0")
    scene = Scene(sim.board, sim.board.platforms, 2)
    pictures = ["".join(scene.game_picture(run(sim, s)).lines()) for s in (0, 0.6, 0.4)]
    assert ["->()<-" in picture for picture in pictures] == [False, True, False]


def test_the_editor_shows_what_is_below_faintly_and_only_as_shapes_under_the_floor():
    layout = board(
        ATTIC + "Circle under 2 2\nCircle beside 12 2\nSquare own 4 2 PLATFORM=attic\n"
        "Circle behind_title 4 0\n"
        "Platform roof 0 8 9 2 3\nCircle above 1 8 PLATFORM=roof"
    )
    canvas = FieldPicture(layout, layout.platform("attic"), 1, grid=False).canvas
    assert canvas.lines()[3].startswith("| |  ``  []            | ()")
    assert [canvas.rows[3][x][1] for x in (5, 9, 25)] == ["dim", "red bold", "dim"]
    assert "-attic, level 2-" in canvas.lines()[1]
    assert canvas.lines()[9].startswith("|' roof, level 3 ")
