"""What only a real process can show: how it starts, its pipes, and Ctrl-C."""

import os
import signal
import subprocess
import sys

import pytest
from pty_session import CTRL_C, PATIENCE, ROOT, Session

AS_MODULE = "-m", "gizmoball"


def start(words, python=AS_MODULE, stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [sys.executable, *python, *words.split()],
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env={"PYTHONPATH": str(ROOT), **environment},
        timeout=PATIENCE,
    )


@pytest.mark.parametrize("path", ["gizmoball", "gizmoball/__main__.py"])
def test_the_package_runs_by_its_path_too(path):
    done = start("check tower", python=["-E", ROOT / path])
    assert (done.returncode, done.stdout[:6]) == (0, "tower:")


def test_a_game_is_the_same_in_any_process():
    words = "run tower --seconds 60 --json --seed 1"
    first, second = (start(words, PYTHONHASHSEED=salt).stdout for salt in "12")
    assert first == second != ""


def test_a_name_prints_even_where_only_ascii_can():
    with open("odd.txt", "w", encoding="utf-8") as file:
        file.write("Ball b\xe9 1 1 0 0")
    done = start("run odd.txt --seconds 0", PYTHONIOENCODING="ascii")
    assert "Ball b\\xe9 at" in done.stdout


@pytest.mark.parametrize(
    "words", ["show tower", "run tower --seconds 1", "--help", "--version"]
)
def test_a_closed_pipe_ends_quietly(words):
    reader, writer = os.pipe()
    os.close(reader)
    done = start(words, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (128 + signal.SIGPIPE, "")


def test_a_long_run_shows_progress_and_stops_at_ctrl_c():
    with Session(*AS_MODULE, "run", "tower", "--seconds", "1e6") as session:
        session.wait_for("of 1,000,000 s")
        session.send(CTRL_C)
        assert session.finish() == 128 + signal.SIGINT
        assert "of 1,000,000 s" not in session.text


def test_the_test_script_finds_the_project_whatever_cdpath_says(tmp_path):
    (tmp_path / "tests").mkdir()
    python = tmp_path / "venv" / "bin" / "python"  # It only says where it is run.
    python.parent.mkdir(parents=True)
    python.write_text("#!/bin/sh\npwd\n")
    python.chmod(0o755)
    env = {**os.environ, "CDPATH": str(tmp_path), "VENV": str(tmp_path / "venv")}
    said = subprocess.check_output(
        ["sh", "tests/run"], cwd=ROOT, env=env, timeout=PATIENCE
    )
    assert set(said.decode().splitlines()) == {str(ROOT)}
