"""The full-screen editor, through a real terminal."""

import signal

import pytest
from pty_session import CTRL_C, DOWN, ENTER, ESC, LEFT, RIGHT, TAB, UP, Session
from tables import board

CTRL_R, CTRL_U = "\x12", "\x15"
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


def do(session, keys, reply):
    session.send(keys)
    session.wait_for(reply)


def click(session, x, y):
    session.click(row=y + 1, column=2 * x + 1)


def test_a_whole_session_builds_tries_and_saves_a_two_level_table(editing, tmp_path):
    do(editing, DOWN * 6 + LEFT * 3 + "4rrrkz" + ENTER, "key z down, key z up")
    do(editing, RIGHT + "1", "overlaps LeftFlipper LeftFlipper1")
    click(editing, 0, 19)
    editing.send("6")
    click(editing, 19, 19)
    do(editing, "k " + ENTER + "eDRAIN=yes" + ENTER + "b" + ENTER * 2, "Added Ball1")
    click(editing, 5, 3)
    do(editing, "p" + RIGHT * 5 + DOWN * 4 + "\rattic\r\r", "on attic, level 1")
    do(editing, "e2\r\r" + "m" + LEFT + ENTER + "z" + RIGHT + ENTER, "7 by 5, level 2")
    do(editing, LEFT + UP + "7" + TAB + DOWN * 6 + "7", "Added Transporter2")
    do(editing, "c" + TAB + UP + ENTER, "Set off by: Transporter2 on default")
    do(editing, ":Circle typed 0 0" + ENTER + "g12" + ENTER, "Gravity is 12")
    click(editing, 5, 5)
    editing.send(TAB)
    click(editing, 0, 0)
    do(editing, "m" + TAB + RIGHT * 2 + DOWN + ENTER, "Moved typed")
    do(editing, "xuyu", "Undone")
    do(editing, CTRL_R, "Balls left o o o")
    do(editing, " ", "Ball saved")
    do(editing, CTRL_R + "s", "Saved mine.txt")
    editing.send("q")
    assert editing.finish() == 0
    assert (tmp_path / "mine.txt").read_text() == BUILT
    assert editing.output.count(b"1000h") == editing.output.count(b"1000l")


def test_partners_are_highlighted_and_can_be_disconnected(editing):
    lines = ":Square a 10 10\r:Circle b 3 3\r:Connect a b\r:Connect OuterWalls a\r"
    do(editing, lines, "Set off by: default walls")
    assert editing.screen.buffer[4][7].underscore
    do(editing, "dyn", "Removed 1 connection")
    editing.wait_gone("Triggers: b")
    assert "Set off by: default walls" in editing.text
    assert not editing.screen.buffer[4][7].underscore


@pytest.mark.parametrize("before", ["", ":"])
def test_pasted_lines_are_commands_and_never_keys(editing, before, tmp_path):
    assert b"\x1b[?2004h" in editing.output
    paste = "\x1b[200~Square a 1 1\rSqare b 2 2\rCircle c 10 10\r\x1b[201~"
    do(editing, before + paste + ENTER, "Line 2 not done")
    editing.wait_for("Circle c")
    assert list(tmp_path.iterdir()) == []


def test_a_ball_is_asked_for_two_numbers_at_a_time(editing):
    do(editing, "b3" + ENTER, "takes two numbers")


def test_the_palette_can_be_clicked(editing):
    editing.click(row=4, column=editing.screen.display[4].index("Circle"))
    editing.wait_for("Added Circle1")


def test_properties_can_be_cleared_and_a_question_cancelled(editing):
    do(editing, "1eSCORE=5" + ENTER + "eCOLOR=red" + ESC, "Cancelled")
    assert "SCORE=5" in editing.text
    assert "COLOR" not in editing.text
    editing.send("e" + CTRL_U + ENTER)
    editing.wait_gone("SCORE=5")


@pytest.mark.parametrize("keys", ["q", CTRL_C, CTRL_R + CTRL_C, CTRL_R + ESC + "8"])
def test_every_way_out_asks_about_unsaved_work(editing, keys, tmp_path):
    do(editing, "1" + keys, "discard your unsaved changes? (y/n)")
    do(editing, "n", "Cancelled")
    editing.send("qy")
    assert editing.finish() == 0
    assert list(tmp_path.iterdir()) == []


def test_ctrl_r_plays_even_in_the_middle_of_a_question(editing):
    do(editing, "p" + CTRL_R, "Score 0")


def test_the_balls_of_a_game_can_be_kept(editing, tmp_path):
    do(editing, "b\r\r" + CTRL_R + ESC + "2" * 12 + "9", "start where they were")
    do(editing, "s", "Saved")
    assert board((tmp_path / "mine.txt").read_text()).balls[0].vy > 2


@pytest.mark.parametrize("keys", ["", "e", CTRL_R])
@pytest.mark.parametrize("hang_up", [True, False])
def test_unsaved_work_survives_a_hang_up_or_a_kill(editing, keys, hang_up, tmp_path):
    do(editing, "1" + keys, {"": "Added", "e": "Ctrl-U", CTRL_R: "Score"}[keys])
    if hang_up:
        editing.hang_up()
    else:
        editing.process.send_signal(signal.SIGTERM)
    assert editing.finish() > 128
    assert "Square Square1 10 10" in (tmp_path / "mine.recovered.txt").read_text()


def test_help_fits_and_the_editor_survives_a_small_terminal(editing):
    do(editing, "?", "Press a key to go back")
    editing.resize(5, 30)
    editing.wait_for("too small")
    editing.resize(24, 80)
    do(editing, " :help" + ENTER, "Transporter name x y")
