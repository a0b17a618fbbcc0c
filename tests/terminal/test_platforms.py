"""Starting on an old Python, on Windows and in an IDE, by standing in for each."""

import ast
import os
import subprocess
import sys

import pytest
from pty_session import PATIENCE, ROOT, Session

OLD_PYTHON = """
import sys
sys.version_info, sys.version = (3, 9, 6, "final", 0), "3.9.6 (default)"
"""
# Take away the modules, signals and functions that Python on Windows lacks.
WINDOWS = """
import os, select, shutil, signal, sys
for name in "curses fcntl grp pty pwd readline resource termios tty".split():
    sys.modules[name] = None
for name in "HUP QUIT PIPE TSTP CONT WINCH ALRM KILL USR1 USR2".split():
    delattr(signal, "SIG" + name)
for name in '''chown fchown lchown fchmod getuid geteuid getgid getegid getgroups fork
               killpg set_blocking O_DIRECTORY O_NOFOLLOW O_NONBLOCK'''.split():
    delattr(os, name)
del select.select  # There it takes only sockets.
sys.platform = "win32"
"""
# IDLE's streams have no file number. Thonny's pass the question on to a pipe.
IDLE = """
import io, sys
class Stream(io.TextIOBase):
    def __init__(self, real):
        self.write, self.flush, self.readline = real.write, real.flush, real.readline
    def isatty(self):
        return True
sys.stdin, sys.stdout, sys.stderr = map(Stream, (sys.stdin, sys.stdout, sys.stderr))
"""
THONNY = """
import sys
class Stream:
    def __init__(self, real):
        self.real = real
    def __getattr__(self, name):
        return getattr(self.real, name)
    def isatty(self):
        return True
sys.stdin, sys.stdout, sys.stderr = map(Stream, (sys.stdin, sys.stdout, sys.stderr))
"""
PLATFORMS = {"Windows": WINDOWS, "IDLE": IDLE, "Thonny": THONNY}
AS_MODULE = "import runpy; runpy.run_module('gizmoball', run_name='__main__')"
AS_FOLDER = (
    f"import runpy; runpy.run_path({str(ROOT / 'gizmoball')!r}, None, '__main__')"
)
AS_COMMAND = "from gizmoball.__main__ import main; main()"
TOO_OLD = "gizmoball: needs Python 3.10 or later; this is 3.9.6\n"


@pytest.fixture
def gizmoball(table):
    """Return a way to run a command, after some code that stands in for a platform."""

    def run(platform, *words, typed="", start=AS_MODULE):
        done = subprocess.run(
            [sys.executable, "-c", platform + start, *words],
            input=typed.encode(),
            capture_output=True,
            cwd=table.parent,
            env=os.environ
            | {"PYTHONPATH": str(ROOT), "TERM": "xterm", "PYTHONUTF8": "1"},
            timeout=PATIENCE,
        )
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run


@pytest.mark.parametrize("start", [AS_MODULE, AS_FOLDER, AS_COMMAND], ids=range(3))
def test_an_old_python_is_told_so_in_one_line(gizmoball, start):
    assert gizmoball(OLD_PYTHON, "--help", start=start) == (1, "", TOO_OLD)


@pytest.mark.parametrize("name", ["__init__.py", "__main__.py"])
def test_an_old_python_can_compile_the_files_that_lead_to_that_line(name):
    source = (ROOT / "gizmoball" / name).read_text()
    assert ast.parse(source, feature_version=(3, 9)).body


def test_the_test_script_refuses_an_old_python_before_it_makes_anything(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(OLD_PYTHON)
    venv = tmp_path / "venv"
    env = {"PYTHON": sys.executable, "PYTHONPATH": str(tmp_path), "VENV": str(venv)}
    done = subprocess.run(
        [ROOT / "tests" / "run"],
        env=os.environ | env,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert (done.returncode, done.stderr, venv.exists()) == (1, TOO_OLD, False)


# This runs each of its arguments as a command, and prints the exit status.
EACH_COMMAND = """
import sys
from gizmoball.__main__ import main
for command in sys.argv[1:]:
    sys.argv[1:] = command.split()
    try:
        print("status", main())
    except SystemExit as ending:
        print("status", ending.code)
"""


def test_the_commands_with_no_screen_print_the_same_everywhere(gizmoball):
    commands = ["", "--help", "show table.txt", "check table.txt"]
    commands += ["run table.txt --seconds 1"]
    _, usual, _ = gizmoball("", *commands, start=EACH_COMMAND)
    assert usual.count("status 0\n") == len(commands)
    for name, platform in PLATFORMS.items():
        assert gizmoball(platform, *commands, start=EACH_COMMAND)[1] == usual, name


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_editor_saves_and_rescues_by_lines(gizmoball, platform, table):
    typed = "Square café 1 1\r\nsave\r\nsave new.txt\r\nCircle unsaved 2 1\r\n"
    assert gizmoball(PLATFORMS[platform], "edit", table.name, typed=typed)[0] == 0
    assert "Square café 1 1" in table.read_text("utf-8")
    assert table.with_name("new.txt").read_bytes() == table.read_bytes()
    assert b"Circle unsaved" in table.with_name("new.recovered.txt").read_bytes()


@pytest.mark.parametrize("add_on", ["", "del sys.modules['curses']\n"])
def test_on_windows_play_says_to_use_wsl(table, add_on):
    with Session("-c", WINDOWS + add_on + AS_MODULE, table) as session:
        assert session.finish() == 2
        [line] = session.output.splitlines()
        assert line.endswith(b"on Windows, use WSL.")


@pytest.mark.parametrize(
    ("platform", "error", "ending"),
    [
        (WINDOWS, "32, 'Broken pipe'", (141, "", "")),
        (WINDOWS, "22, 'Invalid argument'", (141, "", "")),  # Its usual closed pipe.
        ("", "22, 'Invalid argument'", (1, "", "gizmoball: Invalid argument\n")),
        (IDLE, "5, 'Bad disk'", (1, "", "gizmoball: Bad disk\n")),
        ("", "'No number'", (1, "", "gizmoball: No number\n")),
    ],
    ids=range(5),
)
def test_output_that_fails_gives_no_traceback(gizmoball, platform, error, ending):
    failing = f"import sys\ndef write(_): raise OSError({error})\n"
    failing += "sys.stdout.write = write\n"
    assert gizmoball(platform + failing, "show", "table.txt") == ending


@pytest.mark.parametrize("ide", [IDLE, THONNY], ids=["IDLE", "Thonny"])
def test_in_an_ide_play_says_that_it_needs_a_terminal(gizmoball, ide):
    status, output, problems = gizmoball(ide, "table.txt")
    assert (status, output) == (2, "")
    assert "needs a terminal" in problems


def test_in_an_ide_a_run_shows_no_progress_line(gizmoball):
    at_once = "from gizmoball.cli import run; run.PROGRESS_AFTER = -1\n"
    words = "run", "table.txt", "--seconds", "1"
    assert gizmoball(IDLE + at_once, *words) == gizmoball("", *words)


def test_idle_that_was_started_from_a_terminal_leaves_that_terminal_alone(table):
    with Session("-c", IDLE + AS_MODULE, table) as session:
        assert session.finish() == 2
        assert b"\x1b" not in session.output
