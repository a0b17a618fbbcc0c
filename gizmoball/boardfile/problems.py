"""The result of reading a board file: the board, and the problems that were found."""

from bisect import insort
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gizmoball.board.board import Board
from gizmoball.errors import listed

MOST_PROBLEMS = 1000
FEWEST_FOLDED = 3  # So many problems of one kind are reported as one.
# With these codes, problems are of one kind only if they say the same.
EACH_ITS_OWN = "misspelt-property", "ignored-kind"
ERROR, WARNING = "error", "warning"


class Problem(NamedTuple):
    """An error or a warning. Line 0 means the file as a whole."""

    line: int
    level: str  # ERROR or WARNING.
    message: str
    code: str  # The kind of problem, such as "unknown-command".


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

    def add(self, problem: Problem) -> None:
        """Count a problem, and list it if it is within the limit or the first error."""
        self.errors += problem.level == ERROR
        self.warnings += problem.level == WARNING
        if not self.too_many or (problem.level == ERROR and self.errors == 1):
            insort(self.problems, problem)

    def is_refused(self, skip_bad_lines: bool) -> bool:
        """Return True if the board may not be loaded."""
        return self.abandoned or (self.errors > 0 and not skip_bad_lines)


def folded(problems: list[Problem]) -> list[Problem]:
    """Return problems by line, with only the first of each kind that is repeated.

    >>> three = [Problem(line, ERROR, f"oops {line}", "oops") for line in (2, 7, 9)]
    >>> [problem.message for problem in folded(three)]
    ['oops 2 (likewise on lines 7, 9)']
    """
    kinds: dict[str, list[Problem]] = {}
    for problem in problems:
        kind = problem.message if problem.code in EACH_ITS_OWN else problem.code
        kinds.setdefault(kind, []).append(problem)
    kept = []
    for first, *rest in kinds.values():
        if 1 + len(rest) < FEWEST_FOLDED:
            kept += [first, *rest]
        else:
            note = (
                f" (likewise on lines {listed(sorted({each.line for each in rest}))})"
            )
            kept.append(first._replace(message=first.message + note))
    return sorted(kept)
