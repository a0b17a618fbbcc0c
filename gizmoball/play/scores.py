"""The five best scores on each board, kept in one small file.

The file is JSON: {"version": 1, "boards": {KEY: [["ABC", 1200], ...]}}.
"""

import json
import os
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from gizmoball.board.board import Board
from gizmoball.boardfile.writer import commands_for, replace_file

VERSION = 1
PLACES = 5


class Entry(NamedTuple):
    """One line of a table of scores."""

    initials: str
    score: int


def key_for(board: Board) -> str:
    """Return a digest of what a board holds, whatever its name, comments or order."""
    lines = [line for lines in dict(commands_for(board)).values() for line in lines]
    return sha256("\n".join(sorted(map(str.casefold, lines))).encode()).hexdigest()[:20]


def with_entry(table: list[Entry], entry: Entry) -> list[Entry]:
    """Return a table with a new score in its place. A tie goes to the older one."""
    return sorted([*table, entry], key=lambda each: -each.score)[:PLACES]


def parse(text: str) -> dict[str, list[Entry]]:
    """Return the tables in a file's text, or raise ValueError."""
    try:
        data = json.loads(text)
        if data["version"] == VERSION:
            return {
                key: [Entry("" + initials, int(score)) for initials, score in table]
                for key, table in data["boards"].items()
            }
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise ValueError("it is damaged") from error
    raise ValueError("it is from a later version")


class Scores:
    """The tables of all boards. If the file fails, they last until the program ends."""

    def __init__(self, path: Path) -> None:
        """Read nothing yet."""
        self.path = path
        self.tables: dict[str, list[Entry]] = {}
        self.failed = False
        self.problem = ""

    def table(self, board: Board) -> list[Entry]:
        """Return a board's scores, the best first."""
        self.refresh()
        return self.tables.get(key_for(board), []) if self.tables else []

    def add(self, board: Board, entry: Entry) -> list[Entry]:
        """Enter a score, and return the board's table."""
        key, lock = key_for(board), self.lock()
        self.refresh()
        self.tables[key] = with_entry(self.tables.get(key, []), entry)
        try:
            if not self.failed:
                text = json.dumps({"version": VERSION, "boards": self.tables})
                replace_file(self.path.resolve(), [text])
        except OSError as error:
            self.fail(error)
        if lock is not None:
            os.close(lock)
        return self.tables[key]

    def lock(self) -> int | None:
        """Wait until no other game is writing; closing the result lets them go on."""
        import fcntl  # Like curses, it is unix's alone, and only play needs it.

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            lock = os.open(self.path.parent, os.O_RDONLY)
            fcntl.flock(lock, fcntl.LOCK_EX)
        except OSError as error:
            self.fail(error)
            return None
        return lock

    def refresh(self) -> None:
        """Take in what other games have added."""
        try:
            if not self.failed:
                self.tables = parse(self.path.read_text("utf-8-sig", "replace"))
        except FileNotFoundError:
            pass
        except (OSError, ValueError) as error:
            self.fail(error)

    def fail(self, error: Exception) -> None:
        """Leave the file alone from now on."""
        if not self.failed:
            why = error.strerror if isinstance(error, OSError) else error
            self.failed, self.problem = True, f"Scores not saved ({why}): {self.path}"

    def take_problem(self) -> str:
        """Return what has gone wrong, the first time that it is asked for."""
        problem, self.problem = self.problem, ""
        return problem


@cache
def high_scores() -> Scores:
    """Return the user's scores."""
    home = os.environ.get("XDG_STATE_HOME", "")
    if not os.path.isabs(home):
        home = os.path.expanduser("~/.local/state")
    return Scores(Path(home, "gizmoball", "scores.json"))
