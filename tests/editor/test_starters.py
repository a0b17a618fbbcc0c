"""The parts that `t` lays, on the main floor and on an upper one."""

from types import SimpleNamespace

import editor_keys as key
import pytest
from editor_keys import Editing, commands
from game_helpers import board, run, write_text
from pty_session import DOWN, ENTER, LEFT, RIGHT, TAB

from gizmoball.board.hints import hints
from gizmoball.boardfile.problems import BoardFile
from gizmoball.editor.document import Document
from gizmoball.editor.starters import add_flippers, lay_table
from gizmoball.editor.tools import Editor
from gizmoball.errors import BoardError
from gizmoball.game.simulation import Simulation


def upstairs(size, main_floor=None):
    """Return an editor on an empty platform, over some lines or else over `t`."""
    editor = Editor(SimpleNamespace(), Document(BoardFile()), False)
    if main_floor is None:
        lay_table(editor)
    editor.commands.edit(*(main_floor or []), f"Platform up 0 0 {size} 1")
    editor.cursor.next_platform()
    return editor


@pytest.mark.parametrize("size", ["4 3", "5 9", "8 4", "9 10", "20 5", "20 20"])
def test_a_ball_that_falls_upstairs_comes_down_into_the_plunger(size):
    editor = upstairs(size)
    lay_table(editor)
    editor.commands.edit(f"Move ball {editor.cursor.x}.1 0.3 PLATFORM=up")
    layout = editor.document.board
    sim = run(Simulation(layout), 6)
    assert (sim.balls[0].held_by, sim.scoreboard.hits["drain"]) == ("plunger", 0)
    assert hints(layout) == []
    slopes = [gizmo for gizmo in layout.gizmos if "slope" in gizmo.name]
    assert {gizmo.platform for gizmo in slopes} == {"OuterWalls", "up"}
    assert {gizmo.get("BOUNCE") for gizmo in slopes} == {"20"}


def test_a_second_upper_floor_shares_the_landing():
    editor = upstairs("8 6")
    lay_table(editor)
    editor.commands.edit("Platform top 9 0 8 6 2")
    editor.cursor.next_platform()
    lay_table(editor)
    editor.commands.edit("Move ball 13 1 PLATFORM=top")
    sim = run(Simulation(editor.document.board), 2)
    assert (sim.balls[0].held_by, sim.scoreboard.hits["drain"]) == ("plunger", 0)


def test_the_landing_does_not_stop_a_drained_ball_on_its_way_to_the_plunger():
    editor = upstairs("8 6")
    lay_table(editor)
    add_flippers(editor)
    editor.commands.edit("Move ball 10 18")
    sim = run(Simulation(editor.document.board), 2)
    assert (sim.balls[0].held_by, sim.scoreboard.hits["drain"]) == ("plunger", 1)


@pytest.mark.parametrize(
    "main_floor", [[], ["Plunger p 19 19 20 20", "Ball b 8.5 1.5 0 0", "Square s 6 1"]]
)
def test_with_no_room_under_a_plunger_the_ball_lands_in_the_open(main_floor):
    editor = upstairs("8 6", main_floor)
    lay_table(editor)
    text = write_text(editor.document.board) + "Ball last 4 1 0 0 PLATFORM=up"
    assert run(Simulation(board(text)), 2).balls[-1].platform == "OuterWalls"


def test_a_platform_that_is_too_small_is_refused():
    with pytest.raises(BoardError, match="at least 4 by 3"):
        lay_table(upstairs("3 9"))


@pytest.mark.parametrize("width", range(4, 11))
def test_flippers_are_suggested_only_where_they_fit(width):
    editor = upstairs(f"{width} 6")
    if "Press f" in lay_table(editor)[0]:
        assert add_flippers(editor)[0].startswith("Added flippers")
    else:
        with pytest.raises(BoardError, match="overlaps|outside"):
            add_flippers(editor)


# A floor that is changed after `t`


@pytest.fixture
def laid():
    """Two floors laid with `t`. The upper one is 8 by 6, and has the ball."""
    editing = Editing()
    editing.press(key.LAY_TABLE, commands("Platform up 0 0 8 6 1"), TAB, key.LAY_TABLE)
    editing.press(commands("Move ball 4 0.5 PLATFORM=up"))
    return editing


def dropped_at(editing, x):
    """Return what holds a ball a while after it is dropped upstairs."""
    editing.press(commands(f"Move ball {x} 0.5"))
    return run(Simulation(editing.board), 6).balls[0].held_by


@pytest.mark.parametrize("arrows", [RIGHT * 3, RIGHT * 3 + DOWN * 2])
def test_a_floor_that_is_widened_by_key_still_lets_the_ball_down(laid, arrows):
    before = write_text(laid.board)
    assert "Hint" not in laid.press(key.RESIZE, arrows, ENTER)
    assert laid.board.find("up").width == 11
    assert [dropped_at(laid, x) for x in (9.5, 4.1)] == ["plunger"] * 2
    laid.press(key.UNDO * 3)
    assert write_text(laid.board) == before


def test_a_widened_floor_can_be_made_narrow_again(laid):
    before = write_text(laid.board)
    laid.press(key.RESIZE, RIGHT * 3, ENTER, commands("Square spare 0 0"), key.UNDO)
    laid.press(key.click_cell(4, 2), key.RESIZE, LEFT * 3, ENTER)
    assert write_text(laid.board) == before


@pytest.mark.parametrize(
    ("lines", "x", "hint"),
    [
        (["resize up 11 6"], 9.5, "stuck at 8 5 on up; stretch up_pit there"),
        (["resize up 11 8"], 9.5, "stuck at 8 7 on up; stretch up_pit there"),
        (["resize up 11 6", "resize up_pit 11 1"], 9.5, "up_pit catches its own shots"),
        (["Move up_exit 0 4"], 4.1, "up_pit catches its own shots"),
    ],
)
def test_a_trap_gets_a_hint(laid, lines, x, hint):
    assert hint in laid.press(commands(*lines))
    assert [each.code for each in hints(laid.board)] == ["trap"]
    assert dropped_at(laid, x) != "plunger"


@pytest.mark.parametrize(
    "lines",
    [
        ["resize up 8 9"],  # No ball can get below the pit.
        ["resize up 11 6", "Square wall 8 0 PLATFORM=up", "copy wall 0 1 5"],
        ["resize up 11 6", "Gravity 0"],
    ],
)
def test_bare_floor_that_no_ball_can_settle_on_gets_no_hint(laid, lines):
    laid.press(commands(*lines))
    assert hints(laid.board) == []


def test_a_ball_that_is_fired_or_transported_into_a_trap_gets_the_hint(laid):
    laid.press(commands("resize up 11 6", "Move ball 19.75 12.75 PLATFORM=default"))
    way_up = "Transporter a 9 9", "Transporter b 3 1 PLATFORM=up", "Connect a b"
    assert "stuck at 8 5 on up" in laid.press(commands(*way_up))
    laid.press(commands("Delete up", "Delete landing", "resize drain 9 1"))
    assert "on default; stretch drain there" in hints(laid.board)[0].message


def test_a_ball_held_deep_in_an_absorber_is_followed_from_where_it_is_fired():
    layout = board(
        "Absorber drain 0 19 9 20 DRAIN=yes\nConnect drain drain\n"
        "Absorber deep 2 2 7 7\nConnect drain deep\nBall b 4.5 4.5 0 0"
    )
    assert [each.code for each in hints(layout)] == ["trap"]
