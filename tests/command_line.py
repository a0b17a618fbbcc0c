"""Run the command line in this process, in a folder that has two boards."""

import io
import shlex
import signal
import sys
from subprocess import CompletedProcess

from gizmoball.__main__ import main
from gizmoball.terminal.stdio import STOP_SIGNALS

GOOD = """\
Platform attic 10 2 6 6 1
Friction 0 0
LeftFlipper LF 2 2
Absorber A 0 19 20 20
Square S1 12 7 PLATFORM=attic SCORE=30
Ball held 5 19.5 0 0
Ball B 12.5 3 0 0 PLATFORM=attic
KeyConnect key 32 down LF
"""
BAD = "Square S 1 1\nSqare T 2 2\nCircle C 1 1\n"


def in_process(tmp_path, monkeypatch, capsys):
    """Yield a way to call main() with some arguments and piped input, for a fixture."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHON_COLORS", "0")  # As main() sets it, it must be put back.
    (tmp_path / "good.txt").write_text(GOOD)
    (tmp_path / "bad.txt").write_text(BAD)

    def call(words, typed=""):
        monkeypatch.setattr(sys, "argv", ["gizmoball", *shlex.split(words)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        try:
            status = main()
        except SystemExit as stop:  # From argparse.
            status = stop.code
        done = CompletedProcess(words, status, *capsys.readouterr())
        assert "internal error" not in done.stderr
        return done

    handlers = {number: signal.getsignal(number) for number in STOP_SIGNALS}
    yield call
    for number, handler in handlers.items():
        signal.signal(number, handler)
