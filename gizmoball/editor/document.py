"""A board being worked on: its undo history, and the file that it belongs in.

An edit is what one undo takes back. It may be many changes to the board.
"""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from textwrap import shorten

from gizmoball.board.board import Board, Edit
from gizmoball.board.placement import check_balls, move_overlapping_balls
from gizmoball.boardfile.locate import file_version
from gizmoball.boardfile.problems import BoardFile
from gizmoball.boardfile.writer import write_file, write_lines
from gizmoball.errors import BoardError
from gizmoball.game.simulation import Simulation
from gizmoball.terminal.stdio import signals_ignored

MOST_UNDOS = 5000
MEGABYTE = 2**20
PARTS_PER_MEGABYTE = 3000  # Saving this many items, links or comments needs 1 MB.
LONGEST_NAME = 70  # Characters of an edit's name to show.


class Document:
    """The board being edited. Every edit is made inside `with document.edit(name):`."""

    def __init__(self, file: BoardFile) -> None:
        """Start on a board."""
        self.spare_memory: list[bytes] = []  # See `set_memory_aside`.
        self.change_count = 0  # Goes up whenever the board may have changed.
        self.start(file)

    def start(self, file: BoardFile) -> None:
        """Start editing a board, with an empty history."""
        self.board, self.path, self.version = file.board, file.path, file.version
        self.skipped = file.errors  # How many of the file's lines were left out as bad.
        self.saved = self.board.snapshot()  # As it was last opened or saved.
        self.undos: deque[Edit] = deque(maxlen=MOST_UNDOS)
        self.redos: deque[Edit] = deque()
        self.change_count += 1

    @property
    def title(self) -> str:
        """What to call the board on the screen."""
        return self.path.name if self.path else "untitled"

    @property
    def unsaved(self) -> bool:
        """Whether the board differs from what was last opened or saved."""
        return self.board.snapshot() != self.saved

    # Edits

    @contextmanager
    def edit(self, name: str) -> Iterator[Board]:
        """Make a `with` block's changes one edit, or else refuse them all."""
        with self.all_or_nothing(name) as edit:
            yield self.board
            check_balls(self.board, edit.items)
        if edit.undos:
            self.undos.append(edit)
            self.redos.clear()

    @contextmanager
    def all_or_nothing(self, name: str) -> Iterator[Edit]:
        """Record a `with` block's changes in an Edit, and undo them if it raises."""
        self.set_memory_aside()
        self.board.edit = edit = Edit(name)
        self.change_count += 1
        try:
            yield edit
        except BaseException as error:
            if isinstance(error, MemoryError):
                self.spare_memory.clear()
            self.board.edit = None
            edit.undo()
            raise
        self.board.edit = None

    def merge_edits(self, number: int, name: str) -> None:
        """Join the last few edits into one, so that one undo takes them all back."""
        for _ in range(number - 1):
            last = self.undos.pop()
            self.undos[-1] = Edit(name, self.undos[-1].undos + last.undos)

    def undo(self) -> str:
        """Take back the last edit, and return its name."""
        return self.reverse(self.undos, self.redos, "undo")

    def redo(self) -> str:
        """Make again the last edit that was taken back, and return its name."""
        return self.reverse(self.redos, self.undos, "redo")

    def reverse(self, source: deque[Edit], destination: deque[Edit], verb: str) -> str:
        """Reverse the last edit in one list, add that to the other, and name it.

        Undoing is itself recorded as an edit, so to redo is to undo an undo.
        """
        if not source:
            raise BoardError(f"there is nothing to {verb}")
        edit = source.pop()
        with self.all_or_nothing(edit.name) as opposite:
            edit.undo()
        destination.append(opposite)
        return shorten(edit.name, LONGEST_NAME, placeholder=" ...")

    def keep_balls(self, simulation: Simulation) -> list[str]:
        """Make each ball start as it now is in a simulation, and return a reply."""
        with self.edit("keeping the balls where they were") as board:
            for ball in simulation.balls:
                board.update(simulation.balls.as_start(ball))
            # A ball may be where a flipper rests, or half out of a transporter.
            for _, problem, clear_ball in move_overlapping_balls(board):
                if clear_ball is None:
                    raise BoardError(f"{problem}, so none was kept")
        return ["The balls now start where they were. Press s to save, or u to undo."]

    # Files

    def is_own_file(self, path: Path) -> bool:
        """Return True for this board's file, unless something else has changed it."""
        return self.version is not None and self.version == file_version(path)

    def save(self, path: Path) -> None:
        """Write the board to a file, which becomes the file that it is saved in."""
        write_file(path, write_lines(self.board))
        self.path, self.version, self.skipped = path, file_version(path), 0
        self.saved = self.board.snapshot()

    def set_memory_aside(self) -> None:
        """Hold some spare memory, to be freed for `rescue` if the rest runs out.

        Writing a file takes memory too. Freeing the undo history is not enough: a big
        board may have none.
        """
        parts = len(self.board.items) + len(self.board.links) + len(self.board.comments)
        while len(self.spare_memory) < 3 + parts // PARTS_PER_MEGABYTE:
            self.spare_memory.append(bytes(MEGABYTE))

    def rescue(self) -> list[str]:
        """Write unsaved work to a new file, and return lines that say where.

        It is for when the editor must end at once, and the user cannot be asked.
        """
        self.spare_memory.clear()
        if not self.unsaved:
            return []
        wanted = self.path or Path("untitled")
        stem, problems = f"{wanted.stem[:50]}.recovered", []
        for folder in wanted.parent, Path(), Path(os.path.expanduser("~")):
            names = (f"{stem}{n if n > 1 else ''}.txt" for n in count(1))
            path = next(folder / n for n in names if not os.path.lexists(folder / n))
            try:
                with signals_ignored():  # A second Ctrl-C must not lose the work.
                    write_file(path, write_lines(self.board), rescue=True)
            except BoardError as error:
                problems.append(str(error))
            else:
                return [f"Your unsaved work is in {path}"]
        return problems
