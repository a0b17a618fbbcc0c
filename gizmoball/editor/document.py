"""A board being worked on: its undo history, and the file that it belongs in."""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

from gizmoball.board.board import Board, Journal
from gizmoball.board.placement import check_balls, make_room, overlap
from gizmoball.board.undoable import Undo
from gizmoball.boardfile.locate import file_version
from gizmoball.boardfile.problems import BoardFile
from gizmoball.boardfile.writer import write_file
from gizmoball.errors import BoardError
from gizmoball.simulation import Simulation

MOST_UNDOS = 5000
MEGABYTE = 2**20
PARTS_PER_MEGABYTE = 3000  # Items, connections or comments that it is enough to save.


class Document:
    """The work in hand. Every change goes through `change`."""

    def __init__(self, loaded: BoardFile) -> None:
        """Start on a board."""
        self.reserve: list[bytes] = []  # Memory to give up, if it runs out.
        self.edition = 0  # Goes up whenever the board may have changed.
        self.begin(loaded)

    def begin(self, loaded: BoardFile) -> None:
        """Take up a board, and forget the one before."""
        self.board, self.path, self.version = loaded.board, loaded.path, loaded.version
        self.skipped = (
            loaded.errors
        )  # Bad lines that are in the file but not the board.
        self.saved = self.board.snapshot()
        self.undos: deque[list[Undo]] = deque(maxlen=MOST_UNDOS)
        self.redos: deque[list[Undo]] = deque()
        self.edition += 1

    @property
    def unsaved(self) -> bool:
        """Whether the board differs from what was last opened or saved."""
        return self.board.snapshot() != self.saved

    # Changes

    @contextmanager
    def change(self) -> Iterator[Board]:
        """Make a block of edits one step to undo."""
        with self.all_or_nothing() as journal:
            yield self.board
            check_balls(self.board, journal.items)
        if journal.undos:
            self.undos.append(journal.undos)
            self.redos.clear()

    @contextmanager
    def all_or_nothing(self) -> Iterator[Journal]:
        """Record a block of edits. If anything cuts it short, none has any effect."""
        self.fill_reserve()
        self.board.journal = journal = Journal()
        self.edition += 1
        try:
            yield journal
        except BaseException as error:
            if isinstance(error, MemoryError):
                self.reserve.clear()
            self.board.journal = None
            take_back(journal.undos)
            raise
        self.board.journal = None

    def merge_changes(self, number: int) -> None:
        """Make the last few changes one step to undo."""
        for _ in range(number - 1):
            last = self.undos.pop()
            self.undos[-1] += last

    def undo(self) -> None:
        """Take back the last change."""
        self.travel(self.undos, self.redos, "undo")

    def redo(self) -> None:
        """Make again the last change that was taken back."""
        self.travel(self.redos, self.undos, "redo")

    def travel(
        self, ahead: deque[list[Undo]], behind: deque[list[Undo]], verb: str
    ) -> None:
        """Move one step through the history. To redo is to undo an undo."""
        if not ahead:
            raise BoardError(f"there is nothing to {verb}")
        with self.all_or_nothing() as journal:
            take_back(ahead.pop())
        behind.append(journal.undos)

    def keep_balls(self, game: Simulation) -> None:
        """Make each ball start as it now is in a game of this board."""
        with self.change() as board:
            for start, ball in zip(board.balls, game.balls, strict=True):
                moved = replace(start, platform=ball.platform, x=ball.x, y=ball.y)
                board.update(replace(moved, vx=ball.vx, vy=ball.vy))
            # A ball may be where a flipper rests, or half out of a transporter.
            for start, obstacle, clear in make_room(board):
                if clear is None:
                    raise BoardError(f"{overlap(start, obstacle)}, so none was kept")

    # Files

    def is_own_file(self, path: Path) -> bool:
        """Return True if a path leads to this board's file, as we last saw it."""
        return self.version is not None and self.version == file_version(path)

    def save(self, path: Path) -> None:
        """Write the board to a file, which is then its own."""
        write_file(self.board, path)
        self.path, self.version, self.skipped = path, file_version(path), 0
        self.saved = self.board.snapshot()

    def fill_reserve(self) -> None:
        """Set aside as much memory as a rescue would need."""
        parts = len(self.board.items) + len(self.board.links) + len(self.board.comments)
        while len(self.reserve) < 3 + parts // PARTS_PER_MEGABYTE:
            self.reserve.append(bytes(MEGABYTE))

    def rescue(self) -> list[str]:
        """Put unsaved work in a new file, as nobody can be asked; say where it is."""
        self.reserve.clear()
        if not self.unsaved:
            return []
        wanted = self.path or Path("untitled")
        stem, problems = f"{wanted.stem[:50]}.recovered", []
        for folder in wanted.parent, Path(), Path(os.path.expanduser("~")):
            names = (f"{stem}{n if n > 1 else ''}.txt" for n in count(1))
            path = next(folder / n for n in names if not os.path.lexists(folder / n))
            try:
                write_file(self.board, path, rescue=True)
            except BoardError as error:
                problems.append(str(error))
            else:
                return [f"Your unsaved work is in {path}"]
        return problems


def take_back(undos: list[Undo]) -> None:
    """Undo some changes, the last first."""
    for undo in reversed(undos):
        undo()
