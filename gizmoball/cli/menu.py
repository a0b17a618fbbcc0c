"""The numbered menu of the shipped boards."""

import os
from pathlib import Path
from typing import NamedTuple

from gizmoball.boardfile.locate import Source, shipped
from gizmoball.errors import quoted
from gizmoball.terminal.stdio import ask, complain, say


class Choice(NamedTuple):
    """A command, and the board that it is for."""

    command: str
    source: Source  # Its path is "" for a new board.


def choose() -> Choice | None:
    """Show the menu and return what is chosen, or None to quit."""
    boards = shipped()
    entries = [f"{path.stem:10} {first_line(path)}" for path in boards]
    entries += ["Edit a board", "Make a new board", "Quit"]
    say(["", "GIZMOBALL", "", *[f"{n:3}  {e}" for n, e in enumerate(entries, 1)], ""])
    while (answer := ask("Your choice: ")) is not None:
        if board := pick(answer, boards):
            return Choice("play", board)
        if answer == str(len(entries)) or answer.lower() in ("q", "quit"):
            return None
        if answer == str(len(entries) - 1):
            return Choice("edit", Source(""))
        if answer != str(len(entries) - 2):
            complain([f"{quoted(answer)} is not a choice; type 1 to {len(entries)}"])
        elif answer := ask("Which board? Type its number, or a file's name: "):
            source = pick(answer, boards) or Source(os.path.expanduser(answer))
            if os.path.exists(source.path):
                return Choice("edit", source)
            complain([f"there is no board {quoted(answer)}; choose again"])
    return None


def first_line(path: Path) -> str:
    """Return a shipped board's description, without the cost of loading it."""
    return path.read_text("utf-8-sig", "replace").partition("\n")[0].strip("# ")


def pick(answer: str, boards: list[Path]) -> Source | None:
    """Return the shipped board that an answer means, by number or by name."""
    for number, path in enumerate(boards, start=1):
        if answer.lower() in (str(number), path.stem):
            return Source(str(path), shipped=True)
    return None
