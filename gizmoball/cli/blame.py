"""Trace an exception to the student's gizmo that caused it, and say what to mend.

The game calls a gizmo's methods directly, and keeps no note of which one is running.
It needs none, as an exception's traceback lists the calls that led to it.
"""

import inspect
import linecache
from traceback import walk_tb
from types import FrameType
from typing import Any

from gizmoball import kit
from gizmoball.board.kind_table import KINDS
from gizmoball.board.slips import SlipError
from gizmoball.board.standard_kinds import BUILT_IN
from gizmoball.cli.gizmo_files import gizmo_files


def blame(error: BaseException) -> list[str]:
    """Return a report on the student's line or class at fault, or [] if none is."""
    files = gizmo_files()
    calls = list(walk_tb(error.__traceback__))
    kinds = [kind for frame, _ in calls for kind in kinds_in_use(frame)]
    if isinstance(error, SyntaxError) and error.filename in files:
        return report(str(error.filename), error.lineno, f"{error.msg}; mend that line")
    if isinstance(error, SystemExit) and calls[-1][0].f_code.co_filename not in files:
        return []  # It is one of ours, as after --help.
    if isinstance(error, SlipError) and error.culprit:
        return report(*written_at(error.culprit), str(error))
    files += [written_at(kind)[0] for kind in kinds]  # One may be in kinds.py.
    for frame, line in reversed(calls):  # The innermost call is the nearest the cause.
        if frame.f_code.co_filename in files:
            text = in_method(frame) + with_advice(error, "mend that line")
            return report(frame.f_code.co_filename, line, text)
    if kinds:  # Our code was using one, and was given something that it cannot use.
        text = with_advice(error, "check what that class sets, and what it returns")
        return report(*written_at(kinds[-1]), f"in {kinds[-1].__name__}: {text}")
    return []


def kinds_in_use(frame: FrameType) -> list[type]:
    """Return the students' kinds that a call has in its variables."""
    values = frame.f_locals.values()
    classes = [each if isinstance(each, type) else type(each) for each in values]
    return [each for each in classes if each in KINDS.values() and each not in BUILT_IN]


def written_at(class_or_method: Any) -> tuple[str, int | None]:
    """Return the file where a class or a method is written, and its first line."""
    path = inspect.getfile(class_or_method)
    try:
        return path, inspect.getsourcelines(class_or_method)[1]
    except OSError:  # It was made by a function, or its file has gone.
        return path, None


def in_method(frame: FrameType) -> str:
    """Return "in Booster.hit: " for a call of a gizmo's method, or else nothing."""
    gizmo = frame.f_locals.get("self")
    if not isinstance(gizmo, kit.Gizmo):
        return ""
    return f"in {type(gizmo).__name__}.{frame.f_code.co_name}: "


def explained(error: BaseException) -> str:
    """Return what went wrong: a slip's own message, or else Python's."""
    if isinstance(error, SlipError):
        return str(error)
    return ": ".join(filter(None, [type(error).__name__, str(error)]))


def with_advice(error: BaseException, advice: str) -> str:
    """Return what went wrong, and then some advice, unless better advice is known."""
    if isinstance(error, NameError) and error.name in kit.__all__:
        advice = f"add this at the top: from gizmoball.kit import {error.name}"
    elif isinstance(error, SystemExit):
        advice = "a gizmo file must not exit, so remove that"
    elif isinstance(error, TypeError) and "__init__" in str(error):
        advice = "a gizmo needs no __init__, so set its attributes in the class"
    return (
        str(error) if isinstance(error, SlipError) else f"{explained(error)}; {advice}"
    )


def report(path: str, line: int | None, text: str) -> list[str]:
    """Return an error in the form that a board's has, and the line that it is about."""
    if not line:
        return [f"{path}: error: {text}"]
    source = linecache.getline(path, line).strip()
    return [f"{path}:{line}: error: {text}", *([f"    {source}"] if source else [])]
