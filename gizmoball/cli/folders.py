"""Find the boards in a folder for `check`, whatever their names."""

import os
import re

from gizmoball.boardfile.commands import usages
from gizmoball.boardfile.reader import LARGEST_FILE
from gizmoball.boardfile.syntax import NUMBER
from gizmoball.terminal.stdio import complain


def boards_in(folder: str) -> list[str]:
    """Return a folder's boards, or [] if it is no folder. Name all else as skipped."""
    try:
        paths = [os.path.join(folder, name) for name in sorted(os.listdir(folder))]
    except OSError:
        return []
    boards = []
    for path in paths:
        if reason := why_no_board(path):
            complain([f"{path}: skipped, as {reason}"])
        else:
            boards.append(path)
    return boards


def why_no_board(path: str) -> str:
    """Say why a file is plainly no board, or return "" if it may be one.

    Any .txt file may be, unless it is hidden, like the ._ann.txt that a Mac leaves.
    """
    if os.path.isdir(path):
        return "it is a folder; name it too, to check what it holds"
    if not os.path.isfile(path):
        return "it is not a plain file"
    name = os.path.basename(path).lower()
    if name.endswith(".txt") and not name.startswith("."):
        return ""
    try:
        with open(path, encoding="utf-8-sig", errors="ignore") as file:
            text = file.read(LARGEST_FILE)
    except OSError:
        return ""  # There is no telling, so let `check` report that it is unreadable.
    text = text.replace("\0", "")  # So a board in UTF-16 is refused, and not skipped.
    return "" if has_command(text) else "no line of it is a command"


def has_command(text: str) -> bool:
    r"""Return True if a line of a text is a command, even a faulty one.

    Prose and programs can start a line with one of our verbs too. So a command must
    also have a number, or else the right count of words.

    >>> has_command("Hello\nSquare s 1"), has_command("connect a b")
    (True, True)
    >>> has_command("Move the flippers with z"), has_command("ball = 3")
    (False, False)
    """
    uses = usages()
    line = rf"^[ \t]*({'|'.join(uses)})[ \t]+([^\s=#][^\n#]*)"
    for verb, rest in re.findall(line, text, re.ASCII | re.IGNORECASE | re.MULTILINE):
        words, wanted = rest.split(), uses[verb.lower()].split()[1:]
        if len(words) == len(wanted) or any(map(NUMBER.fullmatch, words)):
            return True
    return False
