"""End the program after an exception: with a short message, and never a traceback."""

import errno
import signal
import sys
from traceback import walk_tb

from gizmoball.cli.blame import blame, explained
from gizmoball.cli.gizmo_files import gizmo_files
from gizmoball.errors import BoardError, listed
from gizmoball.terminal.stdio import (
    BAD_FILE,
    INTERNAL_ERROR,
    SIGNAL_BASE,
    StoppedError,
    complain,
    discard_output,
)

SIGPIPE = 13  # Windows does not define it.


def report_failure(error: BaseException) -> int:
    """Say why the program must end, and return its exit status.

    A signal, Ctrl-C and a closed pipe need no explaining, and get none.
    """
    if isinstance(error, StoppedError):
        return SIGNAL_BASE + error.number
    if isinstance(error, KeyboardInterrupt):
        complain([""])  # End the line on which the terminal has echoed ^C.
        return SIGNAL_BASE + signal.SIGINT
    if isinstance(error, MemoryError):
        error.__traceback__ = error.__context__ = None  # Free the memory they refer to.
        complain(["gizmoball: out of memory"])
        return INTERNAL_ERROR
    if is_closed_pipe(error):
        discard_output(sys.stdout)
        return SIGNAL_BASE + SIGPIPE
    if isinstance(error, BoardError):
        complain([f"gizmoball: {error}"])
    elif lines := blame(error):
        complain(lines)
    elif isinstance(error, SystemExit):
        raise error
    elif isinstance(error, OSError):
        discard_output(sys.stdout)
        complain([f"gizmoball: {error.strerror or error}"])
    elif files := gizmo_files():  # Such as a ball's x set to a string, a step ago.
        advice = f"check the values that the gizmos in {listed(files)} set and return"
        complain([f"gizmoball: {explained(error)}; {advice}", last_call(error)])
    else:
        complain([f"gizmoball: internal error: {error!r}", last_call(error)])
        return INTERNAL_ERROR
    return BAD_FILE


def is_closed_pipe(error: BaseException) -> bool:
    """Return True if an exception means that the reader of our output has gone."""
    if sys.platform == "win32" and isinstance(error, OSError):
        return error.errno in (errno.EPIPE, errno.EINVAL)
    return isinstance(error, BrokenPipeError)


def last_call(error: BaseException) -> str:
    """Say where an exception came from: its last call outside the standard library."""
    calls = [
        f"  in {frame.f_code.co_filename}, line {line}, function {frame.f_code.co_name}"
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").split(".")[0]
        not in sys.stdlib_module_names
    ]
    return calls[-1]
