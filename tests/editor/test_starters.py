"""The parts that `t` lays, on the main floor and on an upper one."""

from types import SimpleNamespace

import pytest
from game_helpers import board, run, write_text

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
