"""Wheel of Fortune as a process: on a real terminal, and on awkward pipes."""

import os
import re
import subprocess
import sys

import pytest
from pty_session import CTRL_C, CTRL_D, LEFT, ROOT, Session

SCRIPT = ROOT / "lab07_wheel.py"
INSTALLED = ["-c", "from lab07_wheel import main; main()"]
COLOUR = re.compile(rb"\x1b\[[\d;]*m")


@pytest.fixture
def flags(tmp_path):
    path = tmp_path / "one.txt"
    path.write_text("[Drink]\nCafé au lait", encoding="utf-8")
    return ["--phrases", path, "--wheel", "100,200,300,400,500,600,700", "--seed", "1"]


def run(*args, typed=b"", cwd=ROOT, stdout=subprocess.PIPE, **env):
    return subprocess.run(
        [sys.executable, *args],
        input=typed,
        stdout=stdout,
        stderr=subprocess.PIPE,
        cwd=cwd,
        env={**os.environ, **env},
    )


def test_the_wheel_turns_in_place_and_stops_on_the_wedge_that_pays(flags):
    with Session(SCRIPT, *flags) as session:
        session.send("\r")
        session.wait_for("(1-4)?")
        session.send("1\r")
        session.wait_for("Which consonant?")
        prize = re.search(r"stops on (\$\d+)", session.text)[1]
        assert re.search(r"-V-.*\n.*\\ +(\S+) +/", session.text)[1] == prize
        assert session.text.count("( $ )") == 1
        assert session.output.count(b"( $ )") > 10
        session.send("t\r")
        session.wait_for(f"Potential winnings: {prize}")
        assert "- - - -   - -   - - - T" in session.text
        assert COLOUR.search(session.output)


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
@pytest.mark.parametrize(
    ("typed", "prompt"), [("", "(1-4)?"), ("3\r", "phrase?"), ("1\r", "( $ )")]
)
def test_ctrl_c_and_end_of_input_quit_the_game(flags, key, typed, prompt):
    with Session(*INSTALLED, *flags) as session:
        session.send("\r" + typed)
        session.wait_for(prompt)
        session.send(key)
        assert session.finish() == 0
        assert re.search("CAFÉ AU LAIT *\nYou win nothing", session.text)


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
def test_ctrl_c_and_end_of_input_leave_the_opening_menu(key):
    with Session(*INSTALLED) as session:
        session.wait_for("(1-5)?")
        session.send(key)
        assert session.finish() == 0
        assert "Thanks for playing!" in session.text


@pytest.mark.parametrize("env", [{"NO_COLOR": "1"}, {"TERM": "dumb"}])
def test_colour_can_be_turned_off(flags, env):
    with Session(SCRIPT, *flags, env=env) as session:
        session.send("\r4\r5\r")
        assert session.finish() == 0
        assert "You win nothing." in session.text
        assert b"\x1b" not in session.output


def test_arrow_keys_edit_the_line(flags):
    pytest.importorskip("readline")
    with Session(SCRIPT, *flags) as session:
        session.send("\r3\r")
        session.wait_for("phrase?")
        session.send(f"cafe au lit{LEFT}{LEFT}a\r")
        session.wait_for("Solved!")


def test_an_alt_key_is_not_its_letter(flags):
    with Session(SCRIPT, *flags) as session:
        session.send("\r1\r")
        session.wait_for("Which consonant?")
        session.send("\x1bf\rt\r")
        session.wait_for("Letters used: T ")


def test_every_colour_shows_on_white_and_on_black(flags):
    with Session(SCRIPT, *flags) as session:
        session.send("\r3\rno\r\r3\rcafe au lait\r5\r")
        assert session.finish() == 0
        plain_bold_red_green = {b"\x1b[%bm" % n for n in b"0 1 31 38;5;28".split()}
        assert set(COLOUR.findall(session.output)) == plain_bold_red_green


@pytest.mark.parametrize("flag", ["--help", "--what"])
def test_help_and_errors_have_no_colour(flag):
    with Session(SCRIPT, flag) as session:
        session.finish()
        assert b"usage:" in session.output and b"\x1b" not in session.output


def test_a_narrow_terminal_wraps_the_puzzle_and_skips_the_wheel(flags):
    with Session(SCRIPT, *flags, columns=20, rows=60) as session:
        session.send("\r1\r")
        session.wait_until(lambda: b"Which consonant?" in session.output)
        assert re.search("\n    - - - -   - - *\n    - - - - *\n", session.text)
        assert b"( $ )" not in session.output


def test_piped_play_works_from_any_folder_without_escape_codes(tmp_path):
    result = run(SCRIPT, "--wheel", "400", typed=b"\n1\nt\n4\n5\n", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"You win nothing." in result.stdout
    assert b"\x1b" not in result.stdout


@pytest.mark.parametrize("encoding", ["ascii", "utf-8"])
def test_undecodable_input_and_unprintable_output_cost_nothing(flags, encoding):
    typed = b"\n3\ncaf\xe9 au lait\ncafe au lait\n"
    result = run(*INSTALLED, *flags, typed=typed, PYTHONIOENCODING=encoding)
    assert result.returncode == 0
    assert result.stderr.endswith(b"one.txt: 1 phrase, one a line.\n")
    assert b"unreadable character" in result.stdout
    assert b"Solved!" in result.stdout


@pytest.mark.parametrize("args", [[], ["--help"]])
@pytest.mark.parametrize("typed", [b"", b"\n4\n" * 200], ids=["short", "long"])
def test_a_closed_pipe_ends_quietly(args, typed):
    reader, writer = os.pipe()
    os.close(reader)
    result = run(*INSTALLED, *args, typed=typed, stdout=writer, PYTHONUNBUFFERED="")
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("args", [[], ["--help"], ["--list"]])
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_cannot_be_written_gets_a_message(args, unbuffered):
    with open("/dev/full", "w") as full:
        result = run(*INSTALLED, *args, stdout=full, PYTHONUNBUFFERED=unbuffered)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1 and b"No space left" in line


@pytest.mark.parametrize(
    "flag", ["--phrases", "--layout", "--wheel", "--category", "--seed", "--what"]
)
def test_a_message_spells_out_the_control_codes_in_a_flag(flag):
    result = run(SCRIPT, flag, "x\x1b[31m")
    assert rb"x\x1b[31m" in result.stderr
    assert b"\x1b" not in result.stdout + result.stderr


@pytest.mark.parametrize(
    ("name", "cause"), [("missing.txt", b"no such file"), (".", b"is a directory")]
)
def test_an_unusable_file_gets_one_line_and_status_1(name, cause):
    result = run(SCRIPT, "--phrases", name)
    assert (result.returncode, result.stdout) == (1, b"")
    [line] = result.stderr.splitlines()
    assert name.encode() in line
    assert cause in line
