"""The full-screen editor, through a real terminal: its ways in and out, and play."""

import signal

import editor_keys as key
import pytest
from editor_keys import answer, click_cell, commands, drag, pasted
from game_helpers import board
from pty_session import CTRL_C, DOWN, ENTER, ESC, LEFT, RIGHT, TAB, UP, Session

# Choices from the menu that Esc opens in play.
STEP_ONCE, LEAVE_GAME, KEEP_BALLS = "2", "8", "9"
BUILT = """\
Gravity 12
Friction 0.025 0.025
Platform attic 4 3 7 5 2
LeftFlipper LeftFlipper1 7 16
Rotate LeftFlipper1
Rotate LeftFlipper1
Rotate LeftFlipper1
Absorber Absorber1 0 19 20 20 DRAIN=yes
Ball Ball1 19.5 19.5 0 0
Transporter Transporter1 9 6 PLATFORM=attic
Transporter Transporter2 9 12
Circle typed 6 4 PLATFORM=attic
KeyConnect key 90 down LeftFlipper1
KeyConnect key 90 up LeftFlipper1
KeyConnect key 32 down Absorber1
Connect Transporter2 Transporter1
"""


@pytest.fixture
def editing(tmp_path):
    with Session("-m", "gizmoball", "edit", "mine.txt", cwd=tmp_path) as session:
        session.wait_for("New here?")
        session.wait_until(lambda: b"2004h" in session.output)
        yield session


def do(session, *keys, see):
    session.send("".join(keys))
    session.wait_for(see)


def build_the_main_floor(editing):
    editing.send(DOWN * 6 + LEFT * 3 + key.ADD_LEFT_FLIPPER + key.ROTATE * 3)
    do(editing, key.BIND_KEY, "z", ENTER, see="key z down, key z up")
    do(editing, RIGHT, key.ADD_SQUARE, see="overlaps LeftFlipper LeftFlipper1")
    editing.send(click_cell(0, 19) + key.ADD_ABSORBER + click_cell(19, 19))
    editing.send(key.BIND_KEY + " " + ENTER + key.SET_VALUES + answer("DRAIN=yes"))
    do(editing, key.ADD_BALL, see="Added Ball1")


def build_the_attic(editing):
    editing.send(click_cell(5, 3) + key.ADD_PLATFORM + RIGHT * 5 + DOWN * 4 + ENTER)
    do(editing, answer("attic"), see="on attic, level 1")
    editing.send(key.SET_VALUES + answer("2", "") + key.MOVE + LEFT + ENTER)
    do(editing, key.RESIZE, RIGHT, ENTER, see="7 by 5, level 2")
    editing.send(LEFT + UP + key.ADD_TRANSPORTER)
    do(editing, TAB, DOWN * 6, key.ADD_TRANSPORTER, see="Added Transporter2")
    do(editing, key.CONNECT, TAB, UP, ENTER, see="Set off by: Transporter2 on default")


def test_a_whole_session_builds_tries_and_saves_a_two_level_table(editing, tmp_path):
    build_the_main_floor(editing)
    build_the_attic(editing)
    editing.send(pasted("Circle typed 0 0") + ENTER)
    do(editing, TAB, key.SET_VALUES, answer("12", ""), see="gravity 12")
    editing.send(click_cell(0, 0))
    do(editing, key.MOVE, TAB, RIGHT * 2, DOWN, ENTER, see="Moved typed")
    do(editing, key.DELETE, key.UNDO, key.REDO, key.UNDO, see="Undone: Delete typed")
    do(editing, key.PLAY_OR_EDIT, see="Balls left")
    do(editing, " ", see="Ball saved")
    do(editing, key.PLAY_OR_EDIT, key.SAVE, see="Saved mine.txt")
    editing.send(key.QUIT)
    assert editing.finish() == 0
    assert (tmp_path / "mine.txt").read_text() == BUILT
    assert editing.output.count(b"1000h") == editing.output.count(b"1000l") > 0


def test_a_drag_marks_a_group_and_its_reports_are_switched_off_after(editing, tmp_path):
    editing.send(key.ADD_SQUARE + RIGHT + key.ADD_CIRCLE)
    do(editing, drag((9, 9), (10, 10), (12, 11)), see="Marked 2 things")
    do(editing, key.MOVE, RIGHT, ENTER, key.SAVE, see="Saved mine.txt")
    editing.send(key.QUIT)
    assert editing.finish() == 0
    assert "Square1 11 10\nCircle Circle1 12 10" in (tmp_path / "mine.txt").read_text()
    assert editing.output.count(b"1002h") == editing.output.count(b"1002l") > 0


def test_every_way_out_asks_about_unsaved_work(editing, tmp_path):
    editing.send(key.ADD_SQUARE)
    from_play = [key.PLAY_OR_EDIT + CTRL_C, key.PLAY_OR_EDIT + ESC + LEAVE_GAME]
    for way_out in [key.QUIT, CTRL_C, *from_play]:
        do(editing, way_out, see="discard your unsaved changes? (y/n)")
        do(editing, key.NO, see="Cancelled")
    editing.send(key.QUIT + key.YES)
    assert editing.finish() == 0
    assert list(tmp_path.iterdir()) == []


def test_play_starts_even_during_a_question_and_its_balls_can_be_kept(
    editing, tmp_path
):
    editing.send(key.ADD_BALL + key.ADD_PLATFORM + key.PLAY_OR_EDIT)
    do(editing, ESC, STEP_ONCE * 12, KEEP_BALLS, see="start where they were")
    do(editing, key.SAVE, see="Saved")
    assert board((tmp_path / "mine.txt").read_text()).balls[0].vy > 2
    do(editing, key.UNDO, see="Undone: keeping the balls")


def test_the_editor_sleeps_once_the_path_is_drawn(editing):
    do(editing, key.ADD_BALL, key.SHOW_PATH, see="Dots show")
    editing.wait_asleep()
    assert "".join(row[22] for row in editing.screen.display[12:21]) == "." * 9


@pytest.mark.parametrize(
    ("keys", "screen"),
    [("", "Added"), (key.SET_VALUES, "Ctrl-U"), (key.PLAY_OR_EDIT, "Score")],
    ids=["editing", "asking", "playing"],
)
@pytest.mark.parametrize("ending", ["hang-up", "kill"])
def test_unsaved_work_survives(editing, keys, screen, ending, tmp_path):
    do(editing, key.ADD_SQUARE, keys, see=screen)
    if ending == "hang-up":
        editing.hang_up()
    else:
        editing.process.send_signal(signal.SIGTERM)
    assert editing.finish() > 128
    assert "Square Square1 10 10" in (tmp_path / "mine.recovered.txt").read_text()


def test_no_key_edits_the_board_behind_a_terminal_that_is_too_small(editing):
    do(editing, key.ADD_SQUARE, commands("help"), see="Transporter name x y")
    do(editing, ESC, see="Square Square1")
    editing.resize(10, 60)
    editing.wait_for("too small")
    editing.send(click_cell(1, 1) + key.DELETE + RIGHT + key.ADD_CIRCLE)
    do(editing, CTRL_C, see="discard your unsaved changes?")
    do(editing, key.NO, see="Cancelled")
    editing.resize(24, 80)
    editing.wait_for("Square Square1")
    assert "At 10 10" in editing.text
    do(editing, key.UNDO, see="Undone: Square Square1")  # So that was the last edit.


def change_a_board_from_the_menu(session, menus_seen):
    session.wait_until(lambda: session.output.count(b"Your choice") == menus_seen + 1)
    session.send(answer("tutorial"))
    session.wait_until(lambda: b"Score" in session.output.rsplit(b"Your choice")[-1])
    do(session, key.PLAY_OR_EDIT, commands(f"Gravity {menus_seen}"), see="Done.")


@pytest.mark.parametrize("start", ["", key.PLAY_OR_EDIT], ids=["editing", "playing"])
def test_only_a_confirmed_ctrl_c_leaves_the_whole_program(start, tmp_path):
    with Session("-m", "gizmoball", cwd=tmp_path) as session:
        change_a_board_from_the_menu(session, menus_seen=0)
        session.send(start + CTRL_C + key.NO)
        session.send(key.ADD_PLATFORM + CTRL_C)  # This only cancels the question.
        session.send(key.QUIT + key.YES)
        change_a_board_from_the_menu(session, menus_seen=1)
        session.send(start + CTRL_C + key.YES)
        assert session.finish() == 0
