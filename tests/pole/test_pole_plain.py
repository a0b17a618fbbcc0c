"""Pole Code line by line, with piped input."""

import io
import os
import re
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from itertools import count
from unittest import mock

import pytest
from pty_session import ROOT
from test_pole_rules import CODES, codes_from

import pole_code

COMMAND = [sys.executable, str(ROOT / "pole_code.py")]


def seed_for(words):
    """Return a seed whose first code is the given one."""
    return next(n for n in count() if codes_from(n, 1) == [words.split()])


def run(*flags, **streams):
    return subprocess.run([*COMMAND, *flags], timeout=20, env={}, **streams)


def play(code, lines, *flags):
    """Type the lines into main(), with this first code. Return what is printed."""
    typed = lines if isinstance(lines, bytes) else "\n".join(lines).encode()
    stdin = io.TextIOWrapper(io.BytesIO(typed), encoding="utf-8")
    argv = ["pole", f"--seed={seed_for(code)}", *flags]
    with (
        mock.patch.multiple(sys, argv=argv, stdin=stdin),
        mock.patch("pole_code.view", pole_code.View()),
        mock.patch("signal.signal"),
        redirect_stdout(io.StringIO()) as output,
        redirect_stderr(io.StringIO()) as errors,
    ):
        try:
            pole_code.main()
        except SystemExit as leaving:
            assert not leaving.code
    assert output.getvalue().isascii() and not errors.getvalue()
    return output.getvalue()


def test_the_script_plays_from_a_real_pipe():
    done = run("--seed=1", input=b"\xff\n1\n2\n", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"not a pole" in done.stdout and b"You win!" in done.stdout


@pytest.mark.parametrize("code", CODES, ids=" ".join)
def test_each_code_is_won_by_raising_its_balls(code):
    poles = [str(pole) for pole, word in enumerate(code, 1) if word == "up"]
    before_the_end, end = play(" ".join(code), poles).split("You win!")
    assert f"The code was: {' '.join(code)}" in end
    assert "The code was" not in before_the_end


def test_the_picture_gives_nothing_away():
    assert len({play(" ".join(code), "") for code in CODES}) == 1


def test_four_clicks_win():
    text = play("up up down", "3312")
    assert "Clicks: 4" in text and "You win!" in text and "You lose" not in text


def test_five_clicks_lose_and_the_reason_is_given():
    text = play("up down down", "33221")
    assert "You lose: that took 5 clicks, and a win takes fewer than five." in text
    assert "The code was: up down down" in text and "You win" not in text


def test_the_win_is_said_to_be_gone_once_unless_that_click_ends_the_game():
    replies = play("up down down", "3" * 7).split("\n> ")
    assert [n for n, text in enumerate(replies) if "The win is gone" in text] == [5]
    assert "The win is gone" not in play("up down down", "33221")


def test_the_game_goes_on_until_the_balls_match():
    text = play("up down down", "3" * 12)
    assert "Clicks: 12" in text and "You lose" not in text


def test_instructions_start_message_and_scene_come_first_and_fit_one_screen():
    first = play("up up up", "").split("> ")[0]
    assert re.search(r"fewer than five clicks.*All set!.*\[1\] down", first, re.S)
    assert first.count("\n") < 24
    assert "Enter" not in first


@pytest.mark.parametrize(
    "line", [b"", b"0", b"4", b"12", b"1 2", b"up", b"\xff\xfe", b"\x1b[2J", b"\0"]
)
def test_other_input_is_explained_and_not_counted(line):
    text = play("up down down", line + b"\n")
    assert "That is not a pole" in text
    assert text.count("Clicks:") == text.count("Clicks: 0") == 1
    assert text.replace("\n", "").isprintable()


def test_spaces_and_windows_line_ends_are_forgiven():
    assert "You win!" in play("up up down", b" 1 \r\n2\r\n")


def test_the_secret_is_printed_once_and_is_no_click():
    text = play("up down up", "?22")
    assert text.count("up down up") == 1
    assert re.findall(r"Clicks: (\d)", text) == ["0", "0", "1", "2"]


@pytest.mark.parametrize("lines", [["1", "", "2"], ["1", "x", "2"], ["1", "2"]])
def test_a_students_pause_ends_at_enter_and_loses_no_move(monkeypatch, lines):
    monkeypatch.setattr(pole_code, "give_hint", lambda *_: pole_code.pause("Breathe."))
    text = play("up up up", lines, "--hints")
    assert re.findall(r"Clicks: (\d)", text) == ["0", "1", "2"]
    assert "not a pole" not in text


def test_only_the_help_mentions_the_secret():
    assert "?" not in play("up down up", "x13").replace("Play again?", "")
    assert "? key" in " ".join(play("up down up", "", "--help").split())


def test_hints_follow_each_click_only_when_asked_for():
    hints = re.findall(r"Hint: (\d) of 3", play("up down up", "212", "--hints"))
    assert hints == ["0", "1", "2"]
    assert "Hint" not in play("up down up", "212")


def test_another_game_starts_afresh_and_the_tally_is_kept():
    _, code = codes_from(seed_for("up down down"), 2)
    poles = [str(pole) for pole, word in enumerate(code, 1) if word == "up"]
    text = play("up down down", [*"33221", "what", "Y", *poles, "n"])
    first, second = text.split("Choose y for yes or n for no.")
    assert "Won 0, lost 1" in first
    assert re.search(r"Clicks: 0.*\[1\] down +\[2\] down +\[3\] down", second, re.S)
    assert text.endswith("Thanks for playing! Won 1, lost 1.\n")


@pytest.mark.parametrize("lines", ["q1", "Q1", ["quit", "1"], ""])
def test_q_and_the_end_of_input_leave(lines):
    assert play("up down down", lines).endswith("Won 0, lost 0.\n")


def test_n_leaves_after_a_game():
    assert play("up down down", "1ny").count("All set!") == 1


@pytest.mark.parametrize(
    ("flag", "words"),
    [
        ("--seed=fish", "invalid int value: 'fish'"),
        *[(f"{flag}\x1b[31m", r"\x1b[31m") for flag in ["--what", "--h=", "--seed="]],
    ],
)
def test_a_bad_flag_is_explained_without_control_codes(
    monkeypatch, capsys, flag, words
):
    monkeypatch.setattr("sys.argv", ["pole", flag])
    with pytest.raises(SystemExit, match="2"):
        pole_code.set_up()
    message = capsys.readouterr().err
    assert words in message and "\x1b" not in message


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("flags", [[], ["--help"]])
def test_output_that_cannot_be_written_gets_a_message(flags):
    with open("/dev/full", "w") as full:
        done = run(*flags, input=b"1\n", stdout=full, stderr=subprocess.PIPE)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and b"No space left" in line


@pytest.mark.parametrize("flags", [[], ["--help"]])
def test_a_closed_pipe_is_no_error(flags):
    reader, writer = os.pipe()
    os.close(reader)
    done = run(*flags, input=b"1\n", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


@pytest.mark.parametrize("stream", [0, 1])
def test_a_closed_stream_gives_no_traceback(stream):
    done = run(input=b"1\n", capture_output=True, preexec_fn=lambda: os.close(stream))
    assert (done.returncode, done.stderr) == (0, b"")
