"""Borrowing a real terminal, hearing its keys, and giving it back."""

import re
import signal
import sys
import time

import pty_session
import pytest
from game_helpers import QUICK, TABLE
from pty_session import CTRL_C, CTRL_Z, ESC, IDENTITY, TAB, Session, shell

FOCUS_OUT = "\x1b[O"
RAISED = "    +---"
KITTY_ON, KITTY_OFF = b"\x1b[>15u", b"\x1b[<u"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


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
    playing.send("\x1b[?0u")
    playing.wait_until(lambda: KITTY_ON in playing.output)
    playing.wait_gone("hold last flipper up")
    playing.send("\x1b[122u\x1b[32u\x1b[32;1:3u")
    playing.wait_for("Ball saved")  # Seconds of play have gone by.
    assert raised(playing)
    playing.send("\x1b[122;1:3u")
    playing.wait_until(lambda: not raised(playing))
    playing.send("\x1b[99;5u")
    assert playing.finish() == 0
    assert playing.output.rindex(KITTY_OFF) < playing.output.rindex(b"\x1b[?1049l")


def test_a_terminal_that_takes_our_query_for_restore_cursor_gets_a_clean_picture(
    table, monkeypatch
):
    def picture():
        with Session("-m", "gizmoball", "edit", table) as session:
            session.wait_for("New here?")
            return session.text

    def as_st(data):
        return data.replace(b"\x1b[?u", b"\x1b[12;1H")

    clean = picture()
    monkeypatch.setattr(pty_session, "for_pyte", as_st)
    assert picture() == clean


def test_option_arrows_on_a_mac_leave_a_half_typed_command_alone(tmp_path):
    with Session("-m", "gizmoball", "edit", cwd=tmp_path) as session:
        session.wait_for("New here?")
        session.send(f":Square{ESC}b{ESC}f sq 1 1")
        session.wait_for("Square sq 1 1")


def test_resizing_says_too_small_recovers_and_uses_the_room(playing):
    playing.resize(10, 40)
    playing.wait_for("too small")
    playing.resize(50, 170)
    playing.wait_for("+" + "-" * 80 + "+")
    playing.resize(1, 1)
    playing.resize(24, 80)
    playing.wait_for("+" + "-" * 40 + "+")
    playing.send(CTRL_C)
    assert playing.finish() == 0


def test_keys_before_the_first_frame_do_no_harm(table):
    with Session("-m", "gizmoball", table, rows=10) as session:
        session.wait_for("too small")
        session.send(TAB + "z" + ESC + "24" + CTRL_C)
        assert session.finish() == 0


@pytest.mark.parametrize(
    "number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT]
)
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
        session.wait_for("PAUSED")
        session.wait_for("Playing on ground, level 0")


@pytest.mark.parametrize("leaving", ["focus", "resize"])
def test_looking_away_pauses_and_lets_go_of_a_flipper(playing, leaving):
    playing.send("\x1b[?0u")
    playing.wait_gone("hold last flipper up")
    assert b"\x1b[?1004h" in playing.output
    playing.send("\x1b[122u")
    playing.wait_until(lambda: raised(playing))
    playing.send(FOCUS_OUT) if leaving == "focus" else playing.resize(25, 81)
    playing.wait_for("PAUSED")
    playing.send("1")
    playing.wait_gone("PAUSED")
    playing.wait_until(lambda: not raised(playing))


def test_a_board_that_takes_no_keys_plays_on_without_focus(table):
    table.write_text("Platform attic 10 2 6 6 1\nBall B 5 5 0 0")
    with Session("-m", "gizmoball", table) as session:
        session.wait_until(lambda: b"1004h" in session.output)
        session.send(FOCUS_OUT + TAB)
        session.wait_for("attic only")
        session.send(TAB)  # By its answer, the whole of the last frame has come.
        session.wait_for("ground only")
        assert "PAUSED" not in session.text


@pytest.mark.parametrize("text", ["8", "room 87\n", CTRL_C])
def test_a_paste_is_not_a_choice_from_the_menu(playing, text):
    playing.wait_until(lambda: b"\x1b[?2004h" in playing.output)
    playing.send(f"{ESC}6{ESC}\x1b[200~{text}\x1b[201~2")
    playing.wait_for("Time 0.01")


@pytest.mark.parametrize("eight", ["95:56:56;2", "95::56", "57407;129"])
def test_the_menu_takes_french_and_keypad_digits(playing, eight):
    playing.send(f"\x1b[?0u\x1b[27u\x1b[{eight}u")
    assert playing.finish() == 0


def test_a_boards_key_on_a_digit_is_not_a_choice_from_the_menu(table):
    table.write_text(TABLE + "KeyConnect key 47 down L")
    with Session("-m", "gizmoball", table) as session:
        session.wait_for("Score")
        session.send(f"{ESC}\x1b[55:47;2u0")  # The German / is Shift-7.
        session.wait_for("key / down")


def test_initials_are_what_the_keys_type(table):
    table.write_text(QUICK)
    with Session("-m", "gizmoball", table) as session:
        session.wait_for("Type your initials")
        session.send("\x1b[97::113u\x1b[232::55u\x1b[98:66;2u")  # French: è is on 7.
        session.wait_until(lambda: re.search(r"1\. A.B", session.text))


@linux_only
def test_a_game_sleeps_while_paused_too_small_or_over(table):
    table.write_text(QUICK)
    with Session("-m", "gizmoball", table, rows=10) as session:
        session.wait_for("too small")
        session.wait_asleep()
        session.resize(24, 80)
        session.wait_for("PAUSED")
        session.wait_asleep()
        session.send("1")
        session.wait_for("GAME OVER")
        session.wait_asleep()


def start_in(session, table):
    """Start a game from a shell, on a terminal that reports releases."""
    session.identity = "\x1b[?0u" + IDENTITY
    session.send(f"{sys.executable} -m gizmoball {table}\n")
    session.wait_until(lambda: KITTY_ON in session.output)
    session.identity = IDENTITY


@pytest.mark.parametrize("key", ["1089::99", "1103::122"], ids=["ctrl-c", "ctrl-z"])
def test_releases_that_come_late_never_reach_the_shell(table, key):
    with shell() as session:
        start_in(session, table)
        session.identity = ""
        session.send(f"\x1b[{key};5u")  # As on a Russian layout.
        session.wait_until(lambda: KITTY_OFF in session.output)
        time.sleep(0.1)
        session.send(f"\x1b[{key};5:2u\x1b[{key};5:3u\x1b[57442;1:3u{IDENTITY}")
        session.wait_until(lambda: session.output.count(b"prompt> ") == 2)
        session.send("echo $((6 * 7000))\n")
        session.wait_for("42000")
        assert b":3u" not in session.output
        for mode in b"?1004", b"?2004":
            assert session.output.index(mode + b"l") < session.output.index(b"?1049l")


def test_a_terminal_that_stops_answering_is_still_given_back(playing):
    playing.identity = ""
    playing.send(CTRL_C)
    assert playing.finish() == 0


def test_a_suspended_game_can_be_killed(table):
    with shell() as session:
        start_in(session, table)
        session.send(CTRL_Z)
        session.wait_for("Stopped")
        session.send("set -b; kill %1\n")
        session.wait_for(f"Exit {128 + signal.SIGTERM}")


def test_a_paste_that_comes_in_pieces_is_one_paste(tmp_path):
    with Session("-m", "gizmoball", "edit", cwd=tmp_path) as session:
        session.wait_until(lambda: b"2004h" in session.output)
        session.send("\x1b[200~Circle ")
        time.sleep(0.1)
        session.send("a\rb\x1b[201~")
        session.wait_until(lambda: re.search("Circle a.+b", session.text))


@linux_only
def test_the_idle_editor_sleeps_until_a_resize_or_a_signal(tmp_path):
    with Session("-m", "gizmoball", "edit", cwd=tmp_path) as session:
        session.wait_for("New here?")
        session.wait_asleep()
        session.resize(10, 40)
        session.wait_for("too small")
        session.wait_asleep()
        session.process.terminate()
        assert session.finish() == 128 + signal.SIGTERM


def test_sigquit_ends_the_menu_as_sigterm_does():
    with Session("-m", "gizmoball") as session:
        session.wait_for("Your choice")
        session.process.send_signal(signal.SIGQUIT)
        assert session.finish() == 128 + signal.SIGQUIT


def broken(change, table):
    """Return a session that plays a table with one of the game's methods swapped."""
    script = (
        "import sys, gizmoball.__main__ as top, gizmoball.game.simulation as s;"
        f"s.{change}; sys.exit(top.main())"
    )
    return Session("-c", script, table)


def test_running_out_of_memory_is_said_in_a_line(table):
    with broken("Simulation.step = lambda self: bytes(2**60)", table) as session:
        assert session.finish() == 70
        assert session.output.endswith(b"gizmoball: out of memory\r\n")


@pytest.mark.parametrize("words", [["--help"], ["run", "--help"], ["run"]])
def test_help_shows_no_colour_codes_as_text(words):
    with Session("-m", "gizmoball", *words, rows=50) as session:
        session.finish()
        assert "usage: gizmoball" in session.text
        assert "x1b" not in session.text


def test_an_internal_error_says_where_it_was_on_a_sound_terminal(table):
    with broken("Simulation.step = lambda self: 1 / 0", table) as session:
        assert session.finish() == 70
        after = session.output.rpartition(b"\x1b[?1049l")[2]
        assert b"internal error: ZeroDivisionError" in after
        assert b"in <string>, line 1, function <lambda>" in after


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_unless_it_is_unwanted(table, env, coloured):
    with Session("-m", "gizmoball", table, env=env) as session:
        session.wait_for("A table to test with")
        assert bool(re.search(rb"\x1b\[3[1-8][;m]", session.output)) == coloured


def test_a_plain_vt100_plays(table):
    with Session("-m", "gizmoball", table, env={"TERM": "vt100"}) as session:
        session.wait_for("Score 0")
        session.send(CTRL_C)
        assert session.finish() == 0


@pytest.mark.parametrize("name", ["dumb", "no-such-terminal", ""])
def test_a_term_that_cannot_draw_is_named_with_the_cure(table, name):
    with Session("-m", "gizmoball", table, env={"TERM": name}) as session:
        assert session.finish() == 2
        for words in f"TERM is '{name}'", "TERM=xterm-256color", "gizmoball run BOARD":
            assert words in session.text
        assert b"\x1b" not in session.output


def test_the_editor_names_an_unknown_term_and_goes_on_by_lines(table):
    with Session("-m", "gizmoball", "edit", table, env={"TERM": "odd"}) as session:
        session.wait_for("TERM is 'odd', which this machine does not know")
        session.send("quit\n")
        assert session.finish() == 0
