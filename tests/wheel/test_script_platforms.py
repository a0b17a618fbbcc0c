"""Both scripts on Python 3.9, Windows and IDLE, by standing in for each."""

import ast
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from pty_session import CTRL_C, PATIENCE, ROOT, Session

import lab07_wheel

FOR_STUDENTS = [
    *("lab07_wheel.py", "docs/wheel_basic.py", "docs/wheel_design.py", "pole_code.py"),
    "docs/check_lab.py",
    *("tests/wheel/test_wheel_lab.py", "tests/pole/test_pole_lab.py"),
]
NEW_SINCE_3_9 = {"pairwise", "batched", "bit_count", "TypeAlias", "Self", "chdir"}

WINDOWS = """
import signal, sys
sys.modules.update(curses=None, termios=None, fcntl=None, readline=None)
del signal.SIGHUP, signal.SIGPIPE, signal.SIGQUIT
"""
# IDLE's streams say that they are a terminal, and have no file descriptor.
IDLE = """
import io, sys
class Shell(io.TextIOBase):
    def __init__(self, real): self.real = real
    def isatty(self): return True
    def readline(self, size=-1): return self.real.readline()
    def write(self, text): return self.real.write(text)
    def flush(self): self.real.flush()
sys.stdin, sys.stdout, sys.stderr = map(Shell, [sys.stdin, sys.stdout, sys.stderr])
"""
WHEEL = "import lab07_wheel; lab07_wheel.main()"
NO_WAITS = "import time; time.sleep = int; "
POLE = "import pole_code, random; random.randint = min; pole_code.main()"  # All up.


def called(node):
    """Return the name of the function that a node calls, or "" if it is no call."""
    return ast.unparse(node.func) if isinstance(node, ast.Call) else ""


@pytest.mark.parametrize("name", FOR_STUDENTS)
def test_nothing_needs_python_3_10(name):
    source = (ROOT / name).read_text(encoding="utf-8")
    nodes = list(ast.walk(ast.parse(source, feature_version=(3, 9))))
    # `int | str` needs 3.10 wherever it is evaluated, as an annotation is by default.
    unevaluated = set()
    if "from __future__ import annotations" in source:
        for node in nodes:
            for kind in ("annotation", "returns"):
                if annotation := getattr(node, kind, None):
                    unevaluated.update(ast.walk(annotation))
    for node in nodes:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
            assert node in unevaluated, ast.unparse(node)
        if called(node) in ("zip", "dataclass"):
            assert not node.keywords, ast.unparse(node)
        if isinstance(node, ast.alias | ast.Attribute):
            assert ast.unparse(node).split(".")[-1] not in NEW_SINCE_3_9


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_wheel_plays_without_the_unix_modules(platform):
    program = (
        f"{WINDOWS}import lab07_wheel; sys.platform = {platform!r}; {NO_WAITS}{WHEEL}"
    )
    with Session("-c", program, "--wheel=400") as session:
        session.send("\r1\r")
        session.wait_for("Which consonant?")
        session.send("t\r4\r5\r")
        assert session.finish() == 0
        assert b"stops on $400" in session.output and "Thanks" in session.text


def test_wheel_drops_the_keys_that_wait_in_a_windows_console(monkeypatch):
    keys = list("z\r")
    console = SimpleNamespace(kbhit=lambda: bool(keys), getwch=keys.pop)
    monkeypatch.setitem(sys.modules, "msvcrt", console)
    monkeypatch.setattr(sys, "platform", "win32")
    lab07_wheel.drop_typing()
    assert keys == []


@pytest.mark.parametrize("flags", [[], ["--plain"]])
def test_pole_code_plays_line_by_line_on_windows(flags):
    with Session("-c", WINDOWS + POLE, *flags) as session:
        session.send("?\r1\r2\r3\r")
        session.wait_for("Play again?")
        session.send(CTRL_C)
        assert session.finish() == 0
        assert b"whisper: up up up" in session.output and b"Won 1" in session.output
        assert session.output.count(b"use WSL") == (0 if flags else 1)
        assert b"\x1b" not in session.output


def test_a_closed_pipe_is_no_error_without_sigpipe():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-c", WINDOWS + POLE]
    done = subprocess.run(
        command,
        input=b"1\n",
        stdout=writer,
        stderr=subprocess.PIPE,
        cwd=ROOT,
        timeout=PATIENCE,
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_wheel_prints_plainly_in_idle_even_if_a_terminal_started_it():
    with Session("-c", IDLE + WHEEL, "--wheel=400") as session:
        session.send("\r1\rt\r4\r5\r")
        assert session.finish() == 0
        assert session.output.count(b"( $ )") == 1 and b"\x1b" not in session.output
        assert b"consonant? T" not in session.output  # IDLE has echoed it already.


def test_wheel_can_ask_about_a_phrase_file_in_idle():
    path = ROOT / "tests/wheel/phrase_files/dash.txt"
    with Session("-c", IDLE + WHEEL, path, "--list") as session:
        session.send("2\r1\r")
        assert session.finish() == 0
        assert b"A HOUSE OF SNOW\tIGLOO" in session.output


def test_pole_code_prints_plainly_in_idle_even_if_a_terminal_started_it():
    with Session("-c", IDLE + POLE) as session:
        session.send("?\r1\r2\r3\rn\r")
        assert session.finish() == 0
        assert b"You win!" in session.output and b"\x1b" not in session.output
