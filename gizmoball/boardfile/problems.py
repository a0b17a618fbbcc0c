"""What can be wrong with a board file, and how much of it is worth saying."""

import re
from pathlib import Path
from typing import NamedTuple

from gizmoball.errors import printable

MOST_PROBLEMS = 1000
ERROR, WARNING = "error", "warning"

# Two later versions of the assignment have formats of their own.
FIRST_COMMAND = re.compile(r"^[ \t]*[^#\s].*", re.MULTILINE)
OTHER_FORMATS = {
    "a later Gizmoball's XML board": re.compile(r"\s*<(\?xml|!|board\b)", re.I),
    "a Pingball board": re.compile(r"\s*(\w+\s+name\s*=|board\s.*=)", re.I),
}


class Problem(NamedTuple):
    """An error or a warning. Line 0 means the file as a whole."""

    line: int
    level: str
    message: str

    def report(self, path: str | Path) -> str:
        """Return the problem as FILE:LINE: LEVEL: MESSAGE."""
        place = f"{path}:{self.line}" if self.line else path
        return printable(f"{place}: {self.level}: {self.message}")


class Problems:
    """The first thousand problems in a file, and a count of them all."""

    def __init__(self) -> None:
        """Start with none."""
        self.listed: list[Problem] = []
        self.count = self.errors = 0

    @property
    def too_many(self) -> bool:
        """Whether there are more than can be listed."""
        return self.count > MOST_PROBLEMS

    def add(self, line: int, level: str, message: str) -> None:
        """Count a problem. The first error is always listed, as it stops the load."""
        self.count += 1
        self.errors += level == ERROR
        if not self.too_many or (level == ERROR and self.errors == 1):
            self.listed.append(Problem(line, level, message))


def other_format(text: str) -> str:
    r"""Say which other program's board a text is, or return "" if it is none.

    >>> other_format("# A board\nball name=b x=1.5 y=2")[:25]
    'this is a Pingball board;'
    """
    first = FIRST_COMMAND.search(text)
    for name, pattern in OTHER_FORMATS.items():
        if first and pattern.match(first[0]):
            ours = "the amended text format, with lines like: Ball b 1.5 2 0 0"
            return f"this is {name}; we read only {ours}"
    return ""
