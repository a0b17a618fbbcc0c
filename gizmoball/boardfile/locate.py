"""Find board files, the shipped ones included, and decide whether one may be used."""

import os
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gizmoball.board.board import TOP, Board
from gizmoball.boardfile.commands import usages
from gizmoball.boardfile.reader import read_file
from gizmoball.errors import BoardError, did_you_mean, plural, printable

# Installed, the boards are inside the package; in a clone, they are beside it.
PACKAGE = Path(__file__).resolve().parent.parent
SHIPPED = (PACKAGE if (PACKAGE / "boards").is_dir() else PACKAGE.parent) / "boards"
OPENING = 4096  # Characters: enough to tell a board from other text.


class Source(NamedTuple):
    """A board's file, and whether it was asked for as one of the shipped boards."""

    path: str
    shipped: bool = False


Stamp = tuple[int, ...]


class Loaded(NamedTuple):
    """A board and its file, with what the user should be told about them."""

    board: Board
    path: Path | None = None  # Where saving puts it.
    stamp: Stamp | None = None  # Of that file, as it was read.
    skipped: int = 0  # Bad lines that are in the file and not on the board.
    reports: tuple[str, ...] = ()
    lines: dict[str, int] = {}  # Where in the file each item was made.


def title(path: Path | None) -> str:
    """Return what to call the board that is saved at a path."""
    return path.name if path else "untitled"


def stamp_of(path: str | Path) -> Stamp | None:
    """Return what tells a file from any other, and from itself once changed."""
    if not os.path.exists(path):
        return None
    facts = os.stat(path)
    return facts.st_dev, facts.st_ino, facts.st_size, facts.st_mtime_ns


def shipped() -> list[Path]:
    """Return the boards that come with the game."""
    return sorted(SHIPPED.glob("*.txt"))


def boards_here(most: int) -> list[Path]:
    """Return the first few files in the current folder that begin as a board does."""
    verbs = "|".join(usages())
    begins = re.compile(rf"(?:[ \t]*(?:#.*)?\n)*[ \t]*({verbs})\s", re.IGNORECASE)
    numbered = re.compile(rf"^\s*({verbs})\s+\S+(\s+[-+.\d]+){{2}}", re.I | re.M)
    heads = ((path, opening(path)) for path in sorted(Path().glob("[!.]*")))
    found = (
        path for path, text in heads if begins.match(text) and numbered.search(text)
    )
    return list(islice(found, most))


def opening(path: Path) -> str:
    """Return the start of a plain file, however large; or "" if it cannot be read."""
    with suppress(OSError):
        if path.is_file():
            with open(path, encoding="utf-8-sig", errors="replace") as file:
                return file.read(OPENING)
    return ""


def locate(name: str) -> Source:
    """Return the file that a name means: itself, or else a shipped board."""
    if not os.path.lexists(name):
        for path in shipped():
            if name in (path.stem, path.name):
                return Source(str(path), shipped=True)
    return Source(name)


def load(source: Source, skip_bad_lines: bool) -> Loaded:
    """Read a board, or refuse it with a line for each problem."""
    path = source.path
    reading = read_file(path, to_the_end=skip_bad_lines)
    reports = [problem.report(path) for problem in reading.problems]
    if reading.unlisted and reading.board:
        reports.append(
            printable(f"{path}: and {plural(reading.unlisted, 'more problem')}")
        )
    elif reading.unlisted:
        advice = "is this a board? To load its good lines, use --skip-bad-lines"
        reports.append(
            printable(f"{path}: stopped, with more problems to come; {advice}")
        )
    if not os.path.lexists(path):
        hint = did_you_mean(path, [each.stem for each in shipped()])
        reports += [f"For a shipped board, {hint}"] if hint else []
    if reading.board is None:
        raise BoardError("\n".join(reports))
    bad_lines = plural(reading.errors, "bad line")
    if reading.errors and not skip_bad_lines:
        verdict = f"{path}: not loaded; mend the {bad_lines}, or use --skip-bad-lines"
        raise BoardError("\n".join([*reports, printable(verdict)]))
    if reading.errors:
        reports.append(printable(f"{path}: skipped {bad_lines}"))
    # A shipped board is saved as a copy in the current folder.
    own = (
        (Path(Path(path).name), None)
        if source.shipped
        else (Path(path), stamp_of(path))
    )
    return Loaded(reading.board, *own, reading.errors, tuple(reports), reading.lines)


def blurb(board: Board) -> str:
    """Return a board's description: the comment on its first line."""
    first = next((c.text for c in board.comments if c.subject == TOP), "")
    return first.lstrip("# ")
