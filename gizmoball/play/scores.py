"""The five best scores on each board, kept in one small file.

The file is JSON: {"version": 1, "boards": {DIGEST: [["ABC", 1200], ...]}}. A board's
digest is a hash of its contents, and its list of scores is called its table.
"""

import json
import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from gizmoball.board.board import Board
from gizmoball.boardfile.writer import commands_for, replace_file

VERSION = 1
PLACES = 5  # How many scores a table keeps.


class Entry(NamedTuple):
    """One line of a table of scores."""

    initials: str
    score: int


def board_digest(board: Board) -> str:
    """Return the hash under which a board's scores are stored.

    It covers the commands that build the board. The file's name, its comments, capital
    letters and the order of its lines make no difference.
    """
    lines = [line for lines in dict(commands_for(board)).values() for line in lines]
    return sha256("\n".join(sorted(map(str.casefold, lines))).encode()).hexdigest()[:20]


def with_entry(table: list[Entry], entry: Entry) -> list[Entry]:
    """Return a table with an entry added, best first, cut to PLACES entries.

    Of two equal scores, the older stays ahead.
    """
    return sorted([*table, entry], key=lambda each: -each.score)[:PLACES]


def parse(text: str) -> dict[str, list[Entry]]:
    """Return the tables in a scores file by digest, or raise ValueError to say why."""
    try:
        data = json.loads(text)
        if data["version"] == VERSION:
            return {  # Adding "" raises TypeError unless the initials are a string.
                digest: [Entry("" + initials, int(score)) for initials, score in table]
                for digest, table in data["boards"].items()
            }
        is_later = data["version"] > VERSION
    except Exception:  # Text of the wrong shape can fail in many ways.
        is_later = False
    raise ValueError("it is from a later version" if is_later else "it is damaged")


class Scores:
    """The tables of all boards, and the file that they are saved in.

    Once the file cannot be read or written, it is never touched again. Scores are then
    kept in memory only, until the program ends.
    """

    def __init__(self, path: Path) -> None:
        """Start with no tables. The file is read when a table is first needed."""
        self.path = path
        self.tables: dict[str, list[Entry]] = {}
        self.failed = False  # True once the file has failed.
        self.problem = ""  # The message about that failure, until it has been shown.

    def table(self, board: Board) -> list[Entry]:
        """Return a board's scores, the best first."""
        self.refresh()
        return self.tables.get(board_digest(board), []) if self.tables else []

    def add(self, board: Board, entry: Entry) -> list[Entry]:
        """Add a score to a board's table, save the file, and return the table."""
        digest = board_digest(board)
        with ExitStack() as on_exit:
            self.try_file(partial(self.lock, on_exit))
            self.refresh()
            self.tables[digest] = with_entry(self.tables.get(digest, []), entry)
            self.try_file(self.write)
        return self.tables[digest]

    def refresh(self) -> None:
        """Read the file again, since another running game may have added to it."""
        self.try_file(self.read)

    def try_file(self, job: Callable[[], None]) -> None:
        """Run a job on the file, unless one has failed. Keep a message if this does."""
        try:
            if not self.failed:
                job()
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", None) or error
            self.failed, self.problem = True, f"Scores not saved ({why}): {self.path}"

    def lock(self, on_exit: ExitStack) -> None:
        """Make the file's folder, and lock it until `on_exit`'s `with` block ends.

        This waits if another game has the lock, so games save one at a time.
        """
        import fcntl  # Not at the top: Windows has none, yet imports this file.

        for folder in reversed(self.path.parents):
            folder.mkdir(0o700, exist_ok=True)  # Private, as the XDG standard asks.
        descriptor = os.open(self.path.parent, os.O_RDONLY)
        on_exit.callback(os.close, descriptor)  # Closing it also unlocks it.
        with suppress(OSError):  # A network folder may refuse. Then save with no lock.
            fcntl.flock(descriptor, fcntl.LOCK_EX)

    def read(self) -> None:
        """Replace the tables with those in the file, if there is a file."""
        with suppress(FileNotFoundError):
            self.tables = parse(self.path.read_text("utf-8-sig", "replace"))

    def write(self) -> None:
        """Save the tables in the file."""
        text = json.dumps({"version": VERSION, "boards": self.tables})
        replace_file(self.path.resolve(), [text])

    def take_problem(self) -> str:
        """Return the message about a failure once, and "" at all other times."""
        problem, self.problem = self.problem, ""
        return problem


@cache
def high_scores() -> Scores:
    """Return the user's one Scores, kept under $XDG_STATE_HOME or ~/.local/state."""
    home = os.environ.get("XDG_STATE_HOME", "")
    if not os.path.isabs(home):
        home = os.path.expanduser("~/.local/state")
    return Scores(Path(home, "gizmoball", "scores.json"))
