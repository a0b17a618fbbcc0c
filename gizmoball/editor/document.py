"""A board being worked on: its undo history, and the file that it belongs in."""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

from gizmoball.board.board import Board, Snapshot
from gizmoball.board.placement import check_balls, make_room, overlap
from gizmoball.boardfile.locate import Loaded, stamp_of
from gizmoball.boardfile.writer import write_file
from gizmoball.errors import BoardError
from gizmoball.simulation import Simulation

MOST_UNDOS = 5000


class Document:
    """The work in hand. Every change goes through `change`."""

    def __init__(self, loaded: Loaded) -> None:
        """Start on a board."""
        self.begin(loaded)

    def begin(self, loaded: Loaded) -> None:
        """Take up a board, and forget the one before."""
        self.board, self.path, self.stamp, self.skipped, *_ = loaded
        self.saved = self.board.snapshot()
        self.undos: deque[Snapshot] = deque(maxlen=MOST_UNDOS)
        self.redos: deque[Snapshot] = deque()

    @property
    def unsaved(self) -> bool:
        """Whether the board differs from what was last opened or saved."""
        return self.board.snapshot() != self.saved

    # Changes

    @contextmanager
    def change(self) -> Iterator[Board]:
        """Make a block of edits one step to undo; if any fails, none has any effect."""
        before = self.board.snapshot()
        try:
            yield self.board
            check_balls(self.board)
        except BaseException:
            self.board = Board(before)
            raise
        if self.board.snapshot() != before:
            self.undos.append(before)
            self.redos.clear()

    def undo(self) -> None:
        """Take back the last change."""
        self.travel(self.undos, self.redos, "undo")

    def redo(self) -> None:
        """Make again the last change that was taken back."""
        self.travel(self.redos, self.undos, "redo")

    def travel(
        self, ahead: deque[Snapshot], behind: deque[Snapshot], verb: str
    ) -> None:
        """Move one step through the history."""
        if not ahead:
            raise BoardError(f"there is nothing to {verb}")
        behind.append(self.board.snapshot())
        self.board = Board(ahead.pop())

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
        return self.stamp is not None and self.stamp == stamp_of(path)

    def save(self, path: Path) -> None:
        """Write the board to a file, which is then its own."""
        write_file(self.board, path)
        self.path, self.stamp, self.skipped = path, stamp_of(path), 0
        self.saved = self.board.snapshot()

    def rescue(self) -> list[str]:
        """Put unsaved work in a new file, as nobody can be asked; say where it is."""
        if not self.unsaved:
            return []
        wanted = self.path or Path("untitled")
        stem, problems = f"{wanted.stem[:50]}.recovered", []
        for folder in wanted.parent, Path(), Path(os.path.expanduser("~")):
            names = (f"{stem}{n if n > 1 else ''}.txt" for n in count(1))
            path = next(folder / n for n in names if not os.path.lexists(folder / n))
            try:
                write_file(self.board, path)
            except BoardError as error:
                problems.append(str(error))
            else:
                return [f"Your unsaved work is in {path}"]
        return problems
