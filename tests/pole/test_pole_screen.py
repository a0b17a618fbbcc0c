"""Pole Code on a real terminal."""

import os
import re
import signal
import sys

import pytest
from pty_session import CTRL_C, CTRL_D, CTRL_Z, ENTER, ESC, ROOT, UP, Session, shell
from test_pole_plain import play, seed_for

CTRL_S = "\x13"
F2 = "\x1bOQ"  # Ends in a Q, and must not quit.
AS_INSTALLED = "from pole_code import main; main()"


def launch(code="up up up", *flags, **options):
    return Session("-c", AS_INSTALLED, "--seed", seed_for(code), *flags, **options)


def start(session):
    session.wait_for("Press Enter to start.")
    session.send(ENTER)
    session.wait_for("Go!")


def wait_for_balls(session, *words):
    labels = r" +".join(rf"\[{pole}\] {word}" for pole, word in enumerate(words, 1))
    session.wait_until(lambda: re.search(labels, session.text))


def colours(session):
    cells = [cell for row in session.screen.buffer.values() for cell in row.values()]
    return {cell.fg for cell in cells} | {cell.bg for cell in cells}


@pytest.mark.parametrize("how", [ENTER, (2, 10)])
def test_enter_or_a_click_off_the_poles_starts_the_game_and_is_not_counted(how):
    with launch() as session:
        session.wait_for("Press Enter to start.")
        assert "Click a pole" in session.text and "fewer than five" in session.text
        session.send("x 4")
        session.send(how) if isinstance(how, str) else session.click(*how)
        session.wait_for("Go!")
        assert "Clicks: 0" in session.text


def test_the_secret_key_works_at_the_start_message():
    with launch("up down up") as session:
        session.wait_for("Press Enter to start.")
        session.send("?")
        session.wait_for("whisper: up down up")
        assert "Clicks: 0" in session.text


def test_ctrl_s_does_not_freeze_the_picture():
    with launch() as session:
        start(session)
        session.send(CTRL_S + "2")
        wait_for_balls(session, "down", "up", "down")
        session.send("q")
        assert session.finish() == 0


@pytest.mark.parametrize("how", ["2", (10, 40)])
def test_a_pole_chosen_at_the_start_message_is_the_first_move(how):
    with launch() as session:
        session.wait_for("Press Enter to start.")
        session.send(how) if isinstance(how, str) else session.click(*how)
        wait_for_balls(session, "down", "up", "down")
        assert "Clicks: 1" in session.text and "All set" not in session.text


def test_a_students_message_and_the_fifth_clicks_both_show_until_the_next_key():
    program = (
        "import pole_code as game; move = game.move_ball;"
        "game.move_ball = lambda *args: (move(*args), game.say('Nice move!'));"
    )
    seed = seed_for("up up up")
    with Session("-c", program + AS_INSTALLED, "--seed", seed) as session:
        session.send("11111")
        session.wait_for("Nice move!  The win is gone")
        assert session.text.count("Nice move!") == 1 and "Clicks: 5" in session.text
        session.send("1")
        session.wait_gone("The win is gone")


@pytest.mark.parametrize(
    ("poles", "limit"),
    [(2, "four"), pytest.param(4, "six", marks=pytest.mark.slow), (5, "seven")],
)
def test_one_line_changes_the_number_of_poles(tmp_path, poles, limit):
    script = tmp_path / "poles.py"
    source = (ROOT / "pole_code.py").read_text(encoding="utf-8")
    script.write_text(source.replace("\nPOLES = 3\n", f"\nPOLES = {poles}\n"), "utf-8")
    all_up = "import random, poles; random.randint = min; poles.main()"
    with Session("-c", all_up, cwd=tmp_path) as session:
        session.wait_for(f"fewer than {limit} clicks")
        start(session)
        assert session.text.count("'-._.-'") == poles
        for ball in re.finditer("###", session.screen.display[17]):
            session.click(10, ball.start())
        session.wait_until(lambda: session.text.count("><(((o>") >= 1)
        session.wait_for("You win!")
        wait_for_balls(session, *["up"] * poles)
        session.send("q\r")
        assert session.finish() == 0


@pytest.mark.parametrize(
    ("term", "rows", "columns"),
    [("tmux-256color", 24, 80), ("xterm-256color", 40, 120)],
)
def test_a_mouse_click_raises_the_ball(term, rows, columns):
    with launch(rows=rows, columns=columns, env={"TERM": term}) as session:
        start(session)
        row = next(n for n, line in enumerate(session.screen.display) if "|:|" in line)
        session.click(row, session.screen.display[row].rindex("|:|"))
        wait_for_balls(session, "down", "down", "up")
        assert "Clicks: 1" in session.text


def test_the_older_mouse_encoding_works_too():
    with launch(columns=200, env={"TERM": "screen"}) as session:
        start(session)
        place = bytes([33 + 60 + 58, 33 + 10])  # Far enough right to pass 127.
        os.write(session.master, b"\x1b[M " + place + b"\x1b[M#" + place)
        wait_for_balls(session, "down", "down", "up")
        assert "Clicks: 1" in session.text


def test_a_long_burst_of_mouse_clicks_is_played_whole_and_in_order():
    with launch("up up down") as session:
        start(session)
        for column in [58] * 20 + [22, 40, 58]:  # The click after the match is dropped.
            session.click(10, column)
        session.wait_for("You lose")
        assert "Clicks: 22" in session.text


def test_keys_pressed_during_a_slide_all_count_and_alt_keys_do_not_answer():
    with launch("up down down") as session:
        start(session)
        session.send("33221")
        session.wait_for("Play again?")
        assert "You lose: that took 5 clicks" in session.text
        assert "The code was: up down down" in session.text
        wait_for_balls(session, "up", "down", "down")
        session.send(f"{ESC}n{ESC}y")
        session.wait_for("Choose y for yes")


def test_other_input_is_explained_and_not_counted():
    alt_up, stray_click = "\x1b[1;3A", "\x1b[<0;3;3M\x1b[<0;3;3m"
    with launch() as session:
        start(session)
        for keys in ["x", "é", ESC, ESC + "q", UP, F2, alt_up, stray_click]:
            session.send(keys)
            session.wait_for("That is not a pole")
            session.send("?")  # This takes the message away.
            session.wait_gone("That is not a pole")
            assert "Clicks: 0" in session.text, keys


def test_esc_before_a_key_and_other_mouse_buttons_after_it_leave_it_one_move():
    right_click, scrolls = (
        "\x1b[<2;41;11M\x1b[<2;41;11m",
        "\x1b[<64;41;11M\x1b[<66;41;11M",
    )
    with launch() as session:
        start(session)
        session.send(ESC + "1" + right_click + scrolls)
        wait_for_balls(session, "up", "down", "down")
        assert "Clicks: 1" in session.text


def test_play_goes_on_while_the_secret_shows_and_then_it_goes(tmp_path):
    clock = tmp_path / "clock"
    clock.write_text("x")  # The time is the length of this file.
    stopped_clock = f"import os, time; time.monotonic = lambda: os.stat('{clock}')[6]"
    program = f"{stopped_clock}; {AS_INSTALLED}"
    with Session("-c", program, "--seed", seed_for("up down up")) as session:
        start(session)
        session.send("?2")
        wait_for_balls(session, "down", "up", "down")
        assert "up down up" in session.text and "Clicks: 1" in session.text
        clock.write_text("xxxx")
        session.wait_gone("up down up")


@pytest.mark.parametrize(("seconds", "keys"), [(0.2, ""), (600, "2\r")])
def test_line_by_line_the_secret_goes_in_time_or_at_the_next_move(seconds, keys):
    program = f"import pole_code; pole_code.SECRET_SECONDS = {seconds}; {AS_INSTALLED}"
    with Session("-c", program, "--plain", rows=60) as session:
        session.wait_for("q quits")
        session.send("?\r")
        session.wait_until(lambda: b"whisper" in session.output)
        session.send(keys)
        session.wait_gone("whisper")
        session.wait_for(f"Clicks: {len(keys.strip())}")
        session.send("q\r")
        assert session.finish() == 0


def test_ctrl_c_during_the_secret_gives_the_terminal_back():
    with launch("up up up", "--plain") as session:
        session.send("?\r")
        session.wait_for("whisper")
        session.send(CTRL_C)
        assert session.finish() == 0


def test_a_win_is_celebrated_until_a_key_skips_it():
    with launch("up down down") as session:
        start(session)
        session.send("123")  # The clicks after the match neither count nor skip.
        session.wait_for("><(((o>")
        session.wait_for("You win!")
        assert "Clicks: 1" in session.text
        session.send("xn")
        assert session.finish() == 0
        assert b"Thanks for playing! Won 1, lost 0." in session.output


def test_the_party_ends_by_itself():
    program = f"import pole_code; pole_code.PARTY_FRAMES = 5; {AS_INSTALLED}"
    with Session("-c", program, "--seed", seed_for("up down down")) as session:
        start(session)
        session.send("1")
        session.wait_for("Play again?")
        assert "The code was: up down down" in session.text


def test_a_seed_gives_the_same_second_code_in_both_modes():
    second = re.search("whisper: (.*)", play("up down down", "1y?")).group(1)
    with launch("up down down") as session:
        start(session)
        session.send("1")
        session.wait_for("><(((o>")
        session.send("xy")
        start(session)
        session.send("?")
        session.wait_for(f"whisper: {second}")
        wait_for_balls(session, "down", "down", "down")
        assert "Won 1, lost 0" in session.text and "Clicks: 0" in session.text


@pytest.mark.parametrize(
    ("keys", "flags"), [("q", []), (CTRL_C, []), (CTRL_D, []), (CTRL_D, ["--plain"])]
)
def test_leaving_by_key_gives_the_terminal_back(keys, flags):
    with launch("up up up", *flags) as session:
        session.wait_for("q quits")
        session.send(keys)
        assert session.finish() == 0
        assert b"Thanks for playing!" in session.output


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT])
def test_a_signal_gives_the_terminal_back(number):
    with launch() as session:
        start(session)
        session.process.send_signal(number)
        assert session.finish() == 0


@pytest.mark.parametrize("flags", [[], ["--plain"]])
@pytest.mark.parametrize(
    "blocked", ["[signal.SIGHUP]", pytest.param("[]", marks=pytest.mark.slow)]
)
def test_a_hang_up_ends_the_program_even_without_its_signal(tmp_path, flags, blocked):
    errors = tmp_path / "errors"
    program = (
        f"import signal, sys; sys.stderr = open('{errors}', 'w');"
        f"signal.pthread_sigmask(signal.SIG_BLOCK, {blocked}); {AS_INSTALLED}"
    )
    with Session("-c", program, *flags) as session:
        session.wait_for("q quits")
        session.hang_up()
        session.finish()
    assert "Traceback" not in errors.read_text()


def test_ctrl_z_and_fg_resume_the_game():
    with shell() as session:
        session.send(f"{sys.executable} pole_code.py --seed {seed_for('up up up')}\r")
        start(session)
        session.send(CTRL_Z)
        session.wait_for("Stopped")
        assert not session.screen.cursor.hidden
        session.send("clear; fg\r")
        session.wait_until(lambda: session.screen.cursor.hidden)
        session.wait_for("P O L E")
        session.send(CTRL_S)
        session.click(10, 40)
        wait_for_balls(session, "down", "up", "down")
        session.send("q")
        session.wait_for("Thanks for playing!")


def test_a_small_window_is_told_so_until_it_grows():
    with launch() as session:
        start(session)
        for rows, columns in [(23, 80), (24, 79), (1, 17)]:
            session.resize(rows, columns)
            session.wait_for("Window too small")
            session.resize(30, 100)
            session.wait_for("Go! Pick a pole.")
            assert "Clicks: 0" in session.text


def test_only_q_works_in_a_small_window():
    with launch("up down down", rows=10, columns=40) as session:
        session.wait_for("Window too small")
        session.send("\r1q")
        assert session.finish() == 0
        assert b"Won 0, lost 0" in session.output


@pytest.mark.parametrize("term", ["dumb", ""])
def test_a_terminal_that_cannot_draw_plays_line_by_line(term):
    with launch("up down down", env={"TERM": term}) as session:
        session.send("1\rn\r")
        assert session.finish() == 0
        assert b"You win!" in session.output and b"\x1b" not in session.output


def test_an_unknown_terminal_is_named_with_the_cure():
    with launch(env={"TERM": "xterm-new\x1b"}) as session:
        session.wait_for("export TERM=xterm-256color")
        session.wait_for("\n> ")
        assert r"TERM='xterm-new\x1b'" in session.text and "P O L E" in session.text
        session.send("1\r2\r3\rn\r")
        assert session.finish() == 0
        assert b"You win!" in session.output and b"\x1b" not in session.output


@pytest.mark.slow  # It can fail only from Python 3.14, whose argparse has colour.
@pytest.mark.parametrize("flag", ["--help", "--what"])
def test_help_and_errors_have_no_colour(flag):
    with launch("up up up", flag) as session:
        session.finish()
        assert b"usage:" in session.output and b"\x1b" not in session.output


@pytest.mark.parametrize(
    ("term", "shades"),
    [
        ("xterm", {"red", "green", "magenta"}),
        ("xterm-256color", {"d70000", "af5f00", "008700", "008787", "d700af"}),
    ],
)
def test_every_colour_shows_on_white_and_on_black(term, shades):
    with launch("up down down", env={"TERM": term}) as session:
        start(session)
        session.send("1")
        session.wait_until(lambda: colours(session) >= shades)
        assert colours(session) == shades | {"default"}


@pytest.mark.parametrize("env", [{"NO_COLOR": "1"}, {"TERM": "vt100"}])
def test_colour_is_left_out_where_it_is_not_wanted(env):
    with launch(env=env) as session:
        start(session)
        assert colours(session) == {"default"}
