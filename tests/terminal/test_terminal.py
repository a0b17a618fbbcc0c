"""Borrowing a real terminal, hearing its keys, and giving it back."""

import re
import signal
import sys

import pytest
from pty_session import CTRL_C, CTRL_Z, ESC, TAB, Session, shell

TABLE = """\
# A table to test with
Platform attic 10 2 6 6 1
Circle C 12 5 PLATFORM=attic
Square under 12 4
LeftFlipper L 2 2
KeyConnect key 90 down L
KeyConnect key 90 up L
Absorber pit 0 19 20 20 DRAIN=yes SCORE=7
KeyConnect key 32 down pit
Ball B 19.5 19.5 0 0
"""
RAISED = "    +---"
KITTY_ON, KITTY_OFF = b"\x1b[>11u", b"\x1b[<u"


@pytest.fixture
def table(tmp_path):
    (tmp_path / "table.txt").write_text(TABLE)
    return tmp_path / "table.txt"


@pytest.fixture
def playing(table):
    with Session("-m", "gizmoball", table) as session:
        session.wait_for("A table to test with")
        yield session


def raised(session):
    return session.screen.display[3][1:].startswith(RAISED)


def test_without_releases_a_flipper_can_be_held_and_falls_by_itself(playing):
    playing.send("zh")
    playing.wait_until(lambda: raised(playing))
    playing.send("z")
    playing.wait_until(lambda: not raised(playing))
    assert "hold last flipper up" in playing.text
    assert KITTY_ON not in playing.output


def test_with_releases_a_flipper_follows_the_key_and_the_mode_is_undone(playing):
    assert b"\x1b[?u" in playing.output
    playing.send("\x1b[?0u\x1b[?62c")
    playing.wait_until(lambda: KITTY_ON in playing.output)
    playing.wait_gone("hold last flipper up")
    playing.send("\x1b[122u\x1b[32u\x1b[32;1:3u")
    playing.wait_for("Balls left o o -")  # Seconds of play have gone by.
    assert raised(playing)
    playing.send("\x1b[122;1:3u")
    playing.wait_until(lambda: not raised(playing))
    playing.send("\x1b[99;5u")
    assert playing.finish() == 0
    assert playing.output.rindex(KITTY_OFF) < playing.output.rindex(b"\x1b[?1049l")


def test_resizing_says_too_small_recovers_and_uses_the_room(playing):
    playing.resize(10, 40)
    playing.wait_for("too small")
    playing.resize(50, 170)
    playing.wait_for("side by side")
    playing.wait_for("+" + "-" * 80 + "+ +-attic")
    playing.resize(1, 1)
    playing.resize(24, 80)
    playing.wait_for("View: from above")
    playing.send(CTRL_C)
    assert playing.finish() == 0


def test_keys_before_the_first_frame_do_no_harm(table):
    with Session("-m", "gizmoball", table, rows=10) as session:
        session.wait_for("too small")
        session.send(TAB + "z" + ESC + "24" + CTRL_C)
        assert session.finish() == 0


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_gives_the_terminal_back(playing, number):
    playing.process.send_signal(number)
    assert playing.finish() == 128 + number


def test_the_end_of_input_ends_the_game(playing):
    playing.hang_up()
    assert playing.finish() == 128 + signal.SIGHUP


def test_ctrl_z_and_fg(table):
    with shell() as session:
        session.send(f"{sys.executable} -m gizmoball {table}\n")
        session.wait_for("Score 0")
        session.send("\x1b[?0u")
        session.wait_until(lambda: KITTY_ON in session.output)
        session.send(CTRL_Z)
        session.wait_for("Stopped")
        assert KITTY_OFF in session.output
        session.send("clear; fg\n")
        session.wait_until(lambda: session.output.count(KITTY_ON) == 2)
        session.send(ESC)
        session.wait_for("PAUSED")
        session.wait_for("+-attic")


def test_an_internal_error_says_where_it_was_on_a_sound_terminal(table):
    script = (
        "import sys, gizmoball.__main__ as top, gizmoball.simulation as s;"
        "s.Simulation.step = lambda self: 1 / 0; sys.exit(top.main())"
    )
    with Session("-c", script, table) as session:
        assert session.finish() == 70
        after = session.output.rpartition(b"\x1b[?1049l")[2]
        assert b"internal error: ZeroDivisionError" in after
        assert b"in <string>, line 1, function <lambda>" in after


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_unless_it_is_unwanted(table, env, coloured):
    with Session("-m", "gizmoball", table, env=env) as session:
        session.wait_for("A table to test with")
        assert bool(re.search(rb"\x1b\[3[1-6]m", session.output)) == coloured


def test_a_plain_vt100_plays(table):
    with Session("-m", "gizmoball", table, env={"TERM": "vt100"}) as session:
        session.wait_for("Score 0")
        session.send(CTRL_C)
        assert session.finish() == 0


@pytest.mark.parametrize("name", ["dumb", "no-such-terminal", ""])
def test_a_terminal_that_cannot_draw_is_pointed_to_run(table, name):
    with Session("-m", "gizmoball", table, env={"TERM": name}) as session:
        assert session.finish() == 2
        assert "gizmoball run BOARD" in session.text
        assert b"\x1b" not in session.output
