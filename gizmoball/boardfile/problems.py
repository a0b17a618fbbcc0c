"""The result of reading a board file: the board, and the problems that were found."""

import re
from bisect import insort
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gizmoball.board.board import Board

MOST_PROBLEMS = 1000
MOST_LINES_SHOWN = 5  # Of the lines that have the same problem.
ERROR, WARNING = "error", "warning"

# Boards for two related games, which are not in our format, are known by their first
# line that is not a comment.
FIRST_COMMAND = re.compile(r"^[ \t]*[^#\s].*", re.MULTILINE)
OTHER_FORMATS = {
    "a later Gizmoball's XML board": re.compile(r"\s*<(\?xml|!|board\b)", re.I),
    "a Pingball board": re.compile(r"\s*(\w+\s+name\s*=|board\s.*=)", re.I),
}


class Problem(NamedTuple):
    """An error or a warning. Line 0 means the file as a whole."""

    line: int
    level: str  # ERROR or WARNING.
    message: str


@dataclass
class BoardFile:
    """The board that a file's good lines make, and what is wrong with the others."""

    board: Board = field(default_factory=Board)
    problems: list[Problem] = field(default_factory=list)  # The first 1,000, by line.
    errors: int = 0  # These two count the problems past that limit too.
    warnings: int = 0
    abandoned: bool = False  # Reading stopped early, so the board must not be used.
    lines: dict[str, int] = field(default_factory=dict)  # The line that made each item.
    # `locate.load` fills in the rest.
    path: Path | None = None  # Where the editor saves the board.
    version: tuple[int, ...] | None = None  # See `locate.file_version`.
    reports: tuple[str, ...] = ()  # Lines to show the user: see `locate.report`.

    @property
    def too_many(self) -> bool:
        """Whether there are more problems than can be listed."""
        return self.errors + self.warnings > MOST_PROBLEMS

    def add(self, line: int, level: str, message: str) -> None:
        """Count a problem, and list it if it is within the limit or the first error."""
        self.errors += level == ERROR
        self.warnings += level == WARNING
        if not self.too_many or (level == ERROR and self.errors == 1):
            insort(self.problems, Problem(line, level, message))

    def is_refused(self, skip_bad_lines: bool) -> bool:
        """Return True if the board may not be loaded."""
        return self.abandoned or (self.errors > 0 and not skip_bad_lines)


def problem_lines(problems: list[Problem], path: str) -> list[str]:
    """Return each problem as FILE:LINE: LEVEL: MESSAGE. One that repeats is said once.

    >>> problem_lines([Problem(2, ERROR, "oops"), Problem(7, ERROR, "oops")], "a.txt")
    ['a.txt:2: error: oops (on 2 lines: 2, 7)']
    """
    lines_with: dict[str, list[int]] = {}
    for line, level, message in problems:
        lines_with.setdefault(f"{level}: {message}", []).append(line)
    reports = []
    for text, lines in lines_with.items():
        if len(lines) > 1:
            shown = ", ".join(map(str, lines[:MOST_LINES_SHOWN]))
            more = ", ..." if len(lines) > MOST_LINES_SHOWN else ""
            text += f" (on {len(lines):,} lines: {shown}{more})"
        reports.append(f"{path}:{lines[0]}: {text}" if lines[0] else f"{path}: {text}")
    return reports


def other_format(text: str) -> str:
    r"""Return an error message if a text is an XML or a Pingball board, or else "".

    >>> other_format("# A board\nball name=b x=1.5 y=2")[:25]
    'this is a Pingball board;'
    """
    first = FIRST_COMMAND.search(text)
    for name, pattern in OTHER_FORMATS.items():
        if first and pattern.match(first[0]):
            ours = "the amended text format, with lines like: Ball b 1.5 2 0 0"
            return f"this is {name}; we read only {ours}"
    return ""
