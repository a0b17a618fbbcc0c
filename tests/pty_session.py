"""Run a game on a real pseudo-terminal and read its screen as a player would."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PATIENCE = 20  # Seconds. It only bounds a failing test; a passing one never waits.
INHERITED = "PATH", "XDG_STATE_HOME"  # The second keeps real high scores out of reach.

ASK_IDENTITY, IDENTITY = b"\x1b[c", "\x1b[?62c"
UP, DOWN, RIGHT, LEFT = "\x1bOA", "\x1bOB", "\x1bOC", "\x1bOD"
ESC, ENTER, TAB, CTRL_C, CTRL_D, CTRL_Z = "\x1b", "\r", "\t", "\x03", "\x04", "\x1a"


class Session:
    """A program on its own terminal. Use it in a `with` block."""

    def __init__(self, *args, rows=24, columns=80, env=(), cwd=ROOT, program=None):
        from emulator import Screen, Stream  # This skips the test if pyte is missing.

        self.master, self.slave = pty.openpty()
        self.screen = Screen(columns, rows)
        self.stream = Stream(self.screen)
        self.output = b""
        self.identity = IDENTITY  # What the terminal answers when it is asked.
        self.resize(rows, columns)
        self.modes_before = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            [program or sys.executable, *map(str, args)],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            cwd=cwd,
            env={
                **{name: os.environ[name] for name in INHERITED if name in os.environ},
                "PYTHONPATH": str(ROOT),
                "TERM": "xterm-256color",
                "LANG": "C.UTF-8",
                **dict(env),
            },
            start_new_session=True,
            preexec_fn=take_terminal,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait(PATIENCE)
        self.hang_up()
        os.close(self.slave)

    @property
    def text(self):
        """The screen. Tests ask for it often, so it is remade only when it changes."""
        if self.screen.dirty:
            self.last_text = "\n".join(self.screen.display)
            self.screen.dirty.clear()
        return self.last_text

    def send(self, keys):
        os.write(self.master, keys.encode())

    def click(self, row, column):
        """Press and release the left button, in the encoding the program asked for."""
        if b"1006" in self.output:
            place = f"\x1b[<0;{column + 1};{row + 1}"
            self.send(f"{place}M{place}m")
        else:
            place = chr(column + 33) + chr(row + 33)
            self.send(f"\x1b[M {place}\x1b[M#{place}")

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        size = struct.pack("HHHH", rows, columns, 0, 0)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, size)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def read(self, timeout=0.02):
        """Take in what the program has written; return whether there was any."""
        if self.master is None or not select.select([self.master], [], [], timeout)[0]:
            return False
        data = os.read(self.master, 65536)
        self.output += data
        self.stream.feed(for_pyte(data))
        self.send(self.identity * data.count(ASK_IDENTITY))
        return True

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"gave up on this screen:\n{self.text}"
            self.read()

    def wait_for(self, text):
        """Wait for some text, and then for the rest of the frame that it is in."""
        self.wait_until(lambda: text in self.text)
        for _ in range(self.screen.lines * 4):
            if not self.read(0.005):
                break

    def wait_gone(self, text):
        self.wait_until(lambda: text not in self.text)

    def wait_asleep(self):
        """Wait until the program goes a good while without once waking. Linux only."""

        def wakings():
            status = Path(f"/proc/{self.process.pid}/status").read_text()
            return "sleeping" in status and re.findall(r"ctxt_switches.*", status)

        def asleep():
            before = wakings()
            return not self.read(0.3) and before and before == wakings()

        self.wait_until(asleep)

    def finish(self):
        """Wait for the end, check that the terminal is sound, and return the status."""
        self.wait_until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        assert b"Traceback" not in self.output
        if self.master is not None:
            assert termios.tcgetattr(self.slave) == self.modes_before
            assert self.output.count(b"\x1b[?1049h") <= self.output.count(
                b"\x1b[?1049l"
            )
            assert not self.screen.cursor.hidden
        return self.process.returncode


def for_pyte(data):
    """Return output without the kitty protocol's codes, which pyte would half print."""
    return re.sub(rb"\x1b\[[<>?][0-9]*u", b"", data)


def take_terminal():
    """Make the pty the child's own, with the signals that a login shell gives."""
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    for number in (signal.SIGINT, signal.SIGHUP, signal.SIGQUIT, signal.SIGTSTP):
        signal.signal(number, signal.SIG_DFL)


def shell(**options):
    """Return an interactive shell, for tests that need Ctrl-Z and `fg`."""
    env = {"PS1": "prompt> ", "HISTFILE": "/dev/null"}
    return Session("--norc", "-i", program="bash", env=env, **options)
