"""Plain lines in and out, for everything that does not take over the screen."""

import io
import os
import signal
import sys
from collections.abc import Iterable
from typing import TextIO

from gizmoball.errors import printable, quoted

SUCCESS, BAD_FILE, BAD_ARGUMENTS = 0, 1, 2
OUR_FAULT = 70
SIGNALLED = 128  # Plus the signal's number, as a shell reports it.


class StoppedError(Exception):
    """The terminal has gone, or a signal says to stop. Nobody can be asked anything."""

    def __init__(self, number: int) -> None:
        """Note which signal it was."""
        self.number = number


def stop(number: int, _: object) -> None:
    """Turn a signal into an exception, so that unsaved work is rescued on the way."""
    signal.signal(number, signal.SIG_IGN)  # A second one must not cut that short.
    raise StoppedError(number)


def prepare() -> None:
    """Catch the signals that end us, and let no character be an encoding error."""
    for number in signal.SIGHUP, signal.SIGQUIT, signal.SIGTERM:
        if signal.getsignal(number) != signal.SIG_IGN:  # As it is under nohup.
            signal.signal(number, stop)
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(
            encoding="utf-8-sig", errors="surrogateescape", newline=None
        )
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def say(lines: Iterable[str]) -> None:
    """Print results."""
    print("\n".join(map(printable, lines)), flush=True)


def complain(lines: Iterable[str]) -> None:
    """Print problems."""
    try:
        for line in lines:
            print(printable(line), file=sys.stderr)
    except OSError:  # There is nowhere left to say so.
        give_up_on(sys.stderr)


def give_up_on(stream: TextIO) -> None:
    """Discard what could not be written, or Python would try again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def ask(prompt: str) -> str | None:
    """Return a line of input, or None at its end. Only a terminal is prompted."""
    if sys.stdin.isatty():
        print(prompt, end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline()
    return line.strip() if line else None


def last_words(error: BaseException) -> int:
    """Say briefly why the program is ending early; return the exit status."""
    if isinstance(error, StoppedError):
        return SIGNALLED + error.number
    if isinstance(error, KeyboardInterrupt):
        complain([""])
        return SIGNALLED + signal.SIGINT
    if isinstance(error, MemoryError):
        error.__traceback__ = error.__context__ = None  # They hold on to what was used.
        complain(["gizmoball: out of memory"])
        return OUR_FAULT
    if not isinstance(error, OSError):
        complain([f"gizmoball: internal error: {error!r}", *whereabouts(error)])
        return OUR_FAULT
    give_up_on(sys.stdout)
    if isinstance(error, BrokenPipeError):
        return SIGNALLED + signal.SIGPIPE
    complain([f"gizmoball: {error.strerror}"])
    return BAD_FILE


def whereabouts(error: BaseException) -> list[str]:
    """Say where an error happened: outside Python's library, and in a kind of gizmo."""
    from traceback import walk_tb

    places = [
        f"  in {frame.f_code.co_filename}, line {line}, function {frame.f_code.co_name}"
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").split(".")[0]
        not in sys.stdlib_module_names
    ]
    in_kinds = [place for place in places[:-1] if "kinds.py, line" in place]
    return in_kinds[-1:] + places[-1:]


def at_terminal() -> bool:
    """Return True if input and output are a terminal's, and not a file's or pipe's."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def why_no_screen() -> list[str]:
    """Say why the full screen cannot be used and how to mend it, or say nothing."""
    if not at_terminal():
        return ["gizmoball: playing needs a terminal; this is not one."]
    import curses

    try:
        curses.setupterm()
        if curses.tigetstr("cup"):
            return []
        fault = "cannot move its cursor"
    except curses.error:
        fault = "this machine does not know"
    return [
        f"gizmoball: TERM is {quoted(os.environ.get('TERM', ''))}, which {fault}.",
        "For the full screen, first try: export TERM=xterm-256color",
    ]
