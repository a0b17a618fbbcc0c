"""Find board files, the shipped ones included, and decide whether one may be used."""

import os
from pathlib import Path
from typing import NamedTuple

from .board import TOP, Board
from .errors import did_you_mean, plural, printable
from .reader import read_file

# Installed, the boards are inside the package; in a clone, they are beside it.
PACKAGE = Path(__file__).resolve().parent
SHELF = (PACKAGE if (PACKAGE / "boards").is_dir() else PACKAGE.parent) / "boards"


class Source(NamedTuple):
    """A board's file, and whether it was asked for as one of the shipped boards."""

    path: str
    shipped: bool = False


class Loaded(NamedTuple):
    """A board, or None if it was refused; what to tell the user; the lines skipped."""

    board: Board | None
    reports: list[str]
    skipped: int = 0


def shipped() -> list[Path]:
    """Return the boards that come with the game."""
    return sorted(SHELF.glob("*.txt"))


def locate(name: str) -> Source:
    """Return the file that a name means: itself, or else a shipped board."""
    if not os.path.lexists(name):
        for path in shipped():
            if name in (path.stem, path.name):
                return Source(str(path), shipped=True)
    return Source(name)


def load(path: str, skip_bad_lines: bool) -> Loaded:
    """Read a board, and refuse it if it has errors that may not be skipped."""
    reading = read_file(path)
    reports = [problem.report(path) for problem in reading.problems]
    if not os.path.lexists(path):
        hint = did_you_mean(path, [each.stem for each in shipped()])
        reports += [f"For a shipped board, {hint}"] if hint else []
    if reading.board is None or not reading.errors:
        return Loaded(reading.board, reports)
    bad_lines = plural(reading.errors, "bad line")
    if skip_bad_lines:
        verdict = f"{path}: skipped {bad_lines}"
        return Loaded(reading.board, [*reports, printable(verdict)], reading.errors)
    verdict = f"{path}: not loaded; mend the {bad_lines}, or use --skip-bad-lines"
    return Loaded(None, [*reports, printable(verdict)])


def blurb(board: Board) -> str:
    """Return a board's description: the comment on its first line."""
    first = next((c.text for c in board.comments if c.subject == TOP), "")
    return first.lstrip("# ")
