"""Find board files, shipped or not, load them, and report their problems."""

import os
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gizmoball.boardfile.commands import usages
from gizmoball.boardfile.problems import BoardFile, folded
from gizmoball.boardfile.reader import read_file
from gizmoball.errors import BoardError, did_you_mean, plural, printable

# Installed, the boards are inside the package; in a clone, they are beside it.
PACKAGE = Path(__file__).resolve().parent.parent
SHIPPED = (PACKAGE if (PACKAGE / "boards").is_dir() else PACKAGE.parent) / "boards"
FIRST = "tutorial", "duplex"
START_LENGTH = 4096  # Characters: enough to tell a board from other text.


class Source(NamedTuple):
    """A board's file, and whether it was asked for as one of the shipped boards."""

    path: str
    shipped: bool = False


def file_version(path: str | Path) -> tuple[int, ...] | None:
    """Return numbers that differ between files, and that change when a file does."""
    if not os.path.exists(path):
        return None
    facts = os.stat(path)
    return facts.st_dev, facts.st_ino, facts.st_size, facts.st_mtime_ns


def shipped() -> list[Path]:
    """Return the boards that come with the game, with those for a newcomer first."""
    rest = [path for path in sorted(SHIPPED.glob("*.txt")) if path.stem not in FIRST]
    return [path for name in FIRST for path in SHIPPED.glob(f"{name}.txt")] + rest


def boards_here(most: int) -> list[Path]:
    """Return the first few files in the current folder that look like boards.

    Such a file begins with a command, and has one with a name and two numbers.
    """
    verbs = "|".join(usages())
    begins = re.compile(rf"(?:[ \t]*(?:#.*)?\n)*[ \t]*({verbs})\s", re.IGNORECASE)
    numbered = re.compile(rf"^\s*({verbs})\s+\S+(\s+[-+.\d]+){{2}}", re.I | re.M)
    heads = ((path, read_start(path)) for path in sorted(Path().glob("[!.]*")))
    found = (
        path for path, text in heads if begins.match(text) and numbered.search(text)
    )
    return list(islice(found, most))


def read_start(path: Path, length: int = START_LENGTH) -> str:
    """Return the first characters of a plain file, or "" if it cannot be read."""
    with suppress(OSError):
        if path.is_file():
            with open(path, encoding="utf-8-sig", errors="surrogateescape") as file:
                return file.read(length)
    return ""


def locate(name: str) -> Source:
    """Return the file of this name or, if there is none, the shipped board."""
    if not os.path.lexists(name):
        for path in shipped():
            if name in (path.stem, path.name):
                return Source(str(path), shipped=True)
    return Source(name)


def load(source: Source, skip_bad_lines: bool) -> BoardFile:
    """Read a board to play or edit, or raise BoardError with its problems."""
    file, path = read_file(source.path, skip_bad_lines), Path(source.path)
    file.reports = tuple(map(printable, report(file, source.path, skip_bad_lines)))
    if file.is_refused(skip_bad_lines):
        raise BoardError("\n".join(file.reports))
    if source.shipped:  # It will be saved as a copy, in the current folder.
        file.path = Path(path.name)
    else:
        file.path, file.version = path, file_version(path)
    return file


def report(file: BoardFile, path: str, skip_bad_lines: bool) -> list[str]:
    """Return lines that list a file's problems, and say whether it was loaded."""
    lines = [
        f"{path}:{line}: {level}: {message}" if line else f"{path}: {level}: {message}"
        for line, level, message, _ in folded(file.problems)
    ]
    unlisted = file.errors + file.warnings - len(file.problems)
    if unlisted and file.abandoned and not skip_bad_lines:
        advice = "is this a board? To load its good lines, use --skip-bad-lines"
        lines.append(f"{path}: stopped, with more problems to come; {advice}")
    elif unlisted:
        lines.append(f"{path}: and {plural(unlisted, 'more problem')}")
    if not os.path.lexists(path):
        hint = did_you_mean(path, [each.stem for each in shipped()])
        lines += [f"For a shipped board, {hint}"] if hint else []
    if file.errors and not file.abandoned:
        bad_lines = plural(file.errors, "bad line")
        refused = f"not loaded; mend the {bad_lines}, or use --skip-bad-lines"
        outcome = f"skipped {bad_lines}" if skip_bad_lines else refused
        lines.append(f"{path}: {outcome}")
    return lines
