"""Standard input, output and error, for all that does not take over the screen.

Every command imports this file, so it must work on Windows too.
"""

import io
import os
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from gizmoball.errors import printable, quoted

# Exit statuses. For a program that a signal ends, a shell reports 128 plus its number.
SUCCESS, BAD_FILE, BAD_ARGUMENTS = 0, 1, 2
INTERNAL_ERROR = 70
SIGNAL_BASE = 128
STOP_NAMES = "SIGHUP", "SIGQUIT", "SIGTERM"  # Windows has only the last.
STOP_SIGNALS = [getattr(signal, name) for name in STOP_NAMES if hasattr(signal, name)]


class StoppedError(Exception):
    """The program must end with no questions: a signal came, or the terminal closed."""

    def __init__(self, number: int) -> None:
        """Keep the signal's number. A closed terminal counts as SIGHUP."""
        self.number = number


def raise_stopped(number: int, _: object) -> None:
    """Handle a signal by raising StoppedError, so that callers can save their work."""
    signal.signal(number, signal.SIG_IGN)  # A repeat must not stop them on their way.
    raise StoppedError(number)


@contextmanager
def signals_ignored() -> Iterator[None]:
    """Let no Ctrl-C, or other request to stop, interrupt a block of code."""
    stops = [signal.SIGINT, *STOP_SIGNALS]
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in stops}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def prepare() -> None:
    """Set up the signal handlers and the three standard streams. Call this first.

    Afterwards SIGHUP, SIGQUIT and SIGTERM raise StoppedError, though Ctrl-C still
    raises KeyboardInterrupt. No character read or printed can raise an encoding error.
    """
    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # If nohup ignores it, so do we.
            signal.signal(number, raise_stopped)
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:  # We were started with this stream closed.
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(
            encoding="utf-8-sig", errors="surrogateescape", newline=None
        )
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # From Python 3.14, argparse would print colour codes, which IDLE cannot show.
    os.environ["PYTHON_COLORS"] = "0"


def say(lines: Iterable[str]) -> None:
    """Print results on standard output, with any control codes spelled out."""
    print("\n".join(map(printable, lines)), flush=True)


def complain(lines: Iterable[str]) -> None:
    """Print problems on standard error, with any control codes spelled out."""
    try:
        for line in lines:
            print(printable(line), file=sys.stderr)
    except OSError:  # Standard error itself is broken, so this cannot be reported.
        discard_output(sys.stderr)


def discard_output(stream: TextIO) -> None:
    """Redirect a broken stream to the null device.

    Otherwise Python would try to flush it at exit, and print an error of its own.
    """
    if isinstance(stream, io.TextIOWrapper):  # IDLE's and Thonny's are not files.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def ask(prompt: str) -> str | None:
    """Return the next line of input, stripped, or None at the end of the input.

    The prompt is printed only if a person is typing, and not for a file or a pipe.
    """
    if sys.stdin.isatty():
        print(prompt, end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline()
    return line.strip() if line else None


def is_interactive() -> bool:
    """Return True if a person types the input and sees the output, even in IDLE."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def is_terminal(stream: TextIO) -> bool:
    """Return True if a stream is a real terminal, which obeys control codes.

    IDLE and Thonny replace the streams with objects of their own. Those answer True
    to isatty(), but are not even files.
    """
    return isinstance(stream, io.TextIOWrapper) and stream.isatty()


def why_no_screen(*advice: str) -> list[str]:
    """Return lines that say why the full screen cannot be used, or [] if it can.

    The caller's advice is added at the end, except on Windows, where WSL is the cure.
    """
    try:
        import curses
        import termios  # noqa: F401  # Windows lacks this even with an add-on curses.
    except ImportError:
        return ["gizmoball: the full screen needs Unix's curses; on Windows, use WSL."]
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        return [
            "gizmoball: the full screen needs a terminal; this is not one.",
            *advice,
        ]
    try:
        curses.setupterm()
        if curses.tigetstr("cup"):  # The code that moves the cursor to any position.
            return []
        fault = "cannot move its cursor"
    except curses.error:
        fault = "this machine does not know"
    return [
        f"gizmoball: TERM is {quoted(os.environ.get('TERM', ''))}, which {fault}.",
        "For the full screen, first try: export TERM=xterm-256color",
        *advice,
    ]
