"""The week-two game, tested by playing it."""

import io
import os
import re
import runpy
import subprocess
import sys

import pytest
from pty_session import CTRL_C, CTRL_D, PATIENCE, ROOT, Session

SCRIPT = ROOT / "docs" / "wheel_basic.py"


def run(*args, keys="", cwd=ROOT, stdout=subprocess.PIPE):
    return subprocess.run(
        [sys.executable, *args],
        input=keys.replace("/", "\n") + "\n",
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        cwd=cwd,
        timeout=PATIENCE,
    )


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    """Return a function that plays the keys, with / for Enter, and gives the output."""

    def play(keys, phrases="WE LOVE CS", wedge=400):
        (tmp_path / "phrases.txt").write_bytes(phrases.encode())
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr("sys.stdin", io.StringIO(keys.replace("/", "\n") + "\n"))
        # There is one phrase to choose, and every spin stops on the same wedge.
        monkeypatch.setattr("random.choice", lambda of: wedge if of[1:] else of[0])
        runpy.run_path(str(SCRIPT), run_name="__main__")
        output, errors = capsys.readouterr()
        assert errors == ""
        return output

    return play


def test_spin_buy_and_solve(play):
    output = play("1/w/2/E/1/z/ 3 / we love  cs ")
    puzzles = ["-- ---- --", "W- ---- --", "WE ---E --", "WE ---E --"]
    assert re.findall("\n    (.*)", output) == puzzles
    assert re.findall(r"winnings: \$(.*)", output) == ["0", "400", "150", "150"]
    assert re.search("(?s)W appears once.*E appears 2 times.*There is no Z", output)
    assert "Letters used: E W Z\n" in output
    assert output.endswith("\nWE LOVE CS\nYou win $150!\n")


def test_a_consonant_pays_for_each_place_and_the_last_letter_wins(play):
    assert play("1/n/2/e/2/a/1/b", "banana").endswith("\nBANANA\nYou win $700!\n")


@pytest.mark.parametrize(
    ("keys", "wedge"), [("1", 0), ("1/w/3/no", 400), ("1/w/4", 400)]
)
def test_bankrupt_a_wrong_guess_and_quitting_win_nothing(play, keys, wedge):
    output = play(keys, wedge=wedge)
    assert ("BANKRUPT" in output) == (wedge == 0)
    assert output.endswith("\nWE LOVE CS\nYou win nothing.\n")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("9/1/l", "That is not a choice."),
        ("1//l", "You typed nothing."),
        ("1/lv/l", "One letter at a time"),
        ("1/7/l", "That is not a letter"),
        ("1/w/l", "W has already been used."),
        ("1/a/l", "A is not a consonant."),
        ("2/1/l", "you have only $200."),
        ("3//1/l", "nothing is lost"),
        ("3/l/1/l", "nothing is lost"),
    ],
)
def test_a_slip_costs_nothing(play, keys, message):
    output = play(f"1/w/{keys}/3/we love cs", wedge=200)
    assert message in output and output.endswith("You win $400!\n")


@pytest.mark.parametrize(
    "keys",
    ["1/" + "/1/".join("bcdfghjklmnpqrstvwxyz") + "/1", "1/s/2/a/2/e/2/i/2/o/2/u/2"],
)
def test_nobody_is_asked_for_a_letter_when_all_are_used(play, keys):
    output = play(keys + "/4", wedge=2000)
    assert "You have used all of those letters." in output and "WE LOVE CS\n" in output


def test_headings_comments_and_an_editors_extras_are_no_phrases(play):
    saved = "\ufeff# Mine\r\n\r\n[Saying]\r\n---\r\nred\x1b[31m\r\n don't\t panic! \r\n"
    output = play("3/DONT PANIC", saved)
    assert "    ---'- -----!\n" in output
    assert output.endswith("\nDON'T PANIC!\nYou win $0!\n")


def test_it_plays_the_built_in_phrases():
    phrase = run(SCRIPT, keys="4").stdout.splitlines()[-2]
    assert phrase in (ROOT / "phrases.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "Cannot find phrases.txt"),
        (b"# Soon\n", "no phrases"),
        (b"\xe9a", "utf-8"),
    ],
)
def test_an_unusable_file_gets_one_line(tmp_path, data, cause):
    if data:
        (tmp_path / "phrases.txt").write_bytes(data)
    done = run(SCRIPT, cwd=tmp_path)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and cause in line


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
def test_ctrl_c_and_the_end_of_input_leave(key):
    with Session(SCRIPT) as session:
        session.wait_for("(1-4)?")
        session.send(key)
        assert session.finish() == 0
        assert "You win nothing." in session.text


def test_a_closed_pipe_shows_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    done = run(SCRIPT, keys="9/" * 500, stdout=writer)
    os.close(writer)
    assert done.returncode != 0 and "Traceback" not in done.stderr
