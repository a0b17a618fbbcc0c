"""Plain lines in and out, for everything that does not take over the screen."""

import io
import os
import sys
from collections.abc import Iterable

from .errors import printable

SUCCESS, BAD_FILE, BAD_ARGUMENTS = 0, 1, 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # As a shell reports SIGINT and SIGPIPE.


def prepare_streams() -> None:
    """Let no character, typed or printed, be an encoding error."""
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, io.StringIO())
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def say(lines: Iterable[str]) -> None:
    """Print results."""
    print("\n".join(map(printable, lines)), flush=True)


def complain(lines: Iterable[str]) -> None:
    """Print problems."""
    for line in lines:
        print(printable(line), file=sys.stderr)


def ask(prompt: str) -> str | None:
    """Return a line of input, or None at its end. Only a terminal is prompted."""
    if sys.stdin.isatty():
        print(prompt, end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline()
    return line.strip() if line else None


def drop_output() -> None:
    """Discard what could not be written, or Python would try again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def has_screen() -> bool:
    """Return True if there is a keyboard, and a terminal that can move its cursor."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    import curses

    try:
        curses.setupterm()
    except curses.error:
        return False
    return curses.tigetstr("cup") is not None
