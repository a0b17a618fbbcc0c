"""Read a board file: text in, and a Board and every problem out.

A file is more forgiving than a typed command: it may use a name twice, or before
the line that defines it.
"""

import re
from collections import defaultdict, deque
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gizmoball.board.board import END, TOP, Board, Comment
from gizmoball.board.items import merged
from gizmoball.board.placement import make_room, overlap
from gizmoball.boardfile.commands import Builder, Subject, creates
from gizmoball.boardfile.names import Names
from gizmoball.boardfile.syntax import Command, split_command, split_comment
from gizmoball.errors import BoardError, LimitError, UnknownNameError, printable, quoted

LARGEST_FILE = 5 * 1024 * 1024
LINE_END = re.compile(r"\r\n|\r|\n")
NOT_TEXT = re.compile("[\0\udc80-\udcff]")  # Bytes that UTF-8 text never has.


class Problem(NamedTuple):
    """An error or a warning. Line 0 means the file as a whole."""

    line: int
    level: str
    message: str

    def report(self, path: str | Path) -> str:
        """Return the problem as FILE:LINE: LEVEL: MESSAGE."""
        place = f"{path}:{self.line}" if self.line else path
        return printable(f"{place}: {self.level}: {self.message}")


class Reading(NamedTuple):
    """What a file's good lines make, or None if it cannot be read; and its problems."""

    board: Board | None
    problems: list[Problem]

    @property
    def errors(self) -> int:
        """How many of the problems are errors."""
        return sum(problem.level == "error" for problem in self.problems)


@dataclass
class Line:
    """A command in a file, with its comments and what it turned out to be about."""

    number: int
    command: Command
    comments: list[Comment]
    subject: Subject = END
    started: bool = False
    ends: dict[str, str] = field(default_factory=dict)  # Of a connection, so far.


def read_file(path: str | Path) -> Reading:
    """Read a board from a file."""
    try:
        with open(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        problem = f"cannot read it: {error.strerror}; check the file's name"
        return Reading(None, [Problem(0, "error", problem)])
    if len(data) > LARGEST_FILE:
        problem = "the file is past the limit of 5 MB; make the board smaller"
        return Reading(None, [Problem(0, "error", problem)])
    return read_text(data.decode("utf-8-sig", errors="surrogateescape"))


def read_text(text: str) -> Reading:
    """Read a board from text."""
    return Reader().read(text)


class Reader:
    """Hands a file's lines to a Builder, in an order and with names that it takes."""

    def __init__(self) -> None:
        """Start on an empty board."""
        self.board = Board()
        self.builder = Builder(self.board)
        self.problems: list[Problem] = []
        self.placed: dict[Subject, int] = {}  # The line that last placed an item.
        # These are by name, with case folded.
        self.makers: dict[str, deque[Line]] = {}  # Creating lines, from the next on.
        self.waiting: defaultdict[str, list[Line]] = defaultdict(list)
        self.failed: dict[str, int] = {}
        self.names = Names(self.board, self.makers)

    def read(self, text: str) -> Reading:
        """Turn a whole file into a board."""
        lines = self.split(text)
        for line in lines:
            if name := name_made(line.command):
                self.makers.setdefault(name, deque()).append(line)
        try:
            for line in lines:
                self.start(line)
        except LimitError:
            return Reading(None, sorted(self.problems))
        for waiting in self.waiting.values():
            for line in waiting:
                self.attempt(line)
        self.place_balls()
        self.board.comments[:0] = [
            comment._replace(subject=comment.subject or line.subject)
            for line in lines
            for comment in line.comments
        ]
        return Reading(self.board, sorted(self.problems))

    def split(self, text: str) -> list[Line]:
        """Return the commands in a file, each with the comments above and beside it."""
        lines: list[Line] = []
        above: list[Comment] = []
        for number, row in enumerate(LINE_END.split(text.rstrip()), start=1):
            words, comment = split_comment(row)
            try:
                if NOT_TEXT.search(row):
                    raise BoardError("this is not UTF-8 text; save the file as UTF-8")
                if not words:
                    above.append(Comment("", comment))
                    continue
                command = split_command(words)
            except BoardError as error:
                self.problems.append(Problem(number, "error", str(error)))
                continue
            if not lines:
                above = with_heading(above)
            beside = [Comment("", comment, beside=True)] if comment else []
            lines.append(Line(number, command, above + beside))
            above = []
        self.board.comments = [c._replace(subject=c.subject or END) for c in above]
        return lines

    def start(self, line: Line) -> None:
        """Run a line, or set it aside until the name that it needs is defined."""
        if line.started:
            return
        line.started = True
        name = name_made(line.command)
        if name:
            self.makers[name].popleft()
        self.look_ahead(line.command)
        self.resume(line)
        if name and line.subject == END:
            self.failed[name] = line.number
        elif name:
            for waiting in self.waiting.pop(name, []):
                self.resume(waiting)

    def look_ahead(self, command: Command) -> None:
        """If PLATFORM= names a platform from further down, make that platform now."""
        name = platform_named(command)
        makers = self.makers.get(name.casefold())
        unknown = makers and not self.board.find(self.names.meaning(name))
        if makers and unknown and makers[0].command.verb.lower() == "platform":
            self.start(makers[0])

    def resume(self, line: Line) -> None:
        """Attempt a line, unless it is a connection that still lacks an end."""
        missing = ""
        for name in link_ends(line.command):
            if name not in line.ends and self.board.find(self.names.meaning(name)):
                line.ends[name] = self.names.meaning(name)
            if name not in line.ends:
                missing = name
        if missing:
            self.waiting[missing.casefold()].append(line)
        elif all(map(self.board.find, line.ends.values())):
            self.attempt(line)

    def attempt(self, line: Line) -> None:
        """Run a line, and note its problems."""
        command, warnings = self.with_board_names(line), self.builder.warnings
        try:
            line.subject = self.builder.run(command)
        except BoardError as error:
            self.problems.append(Problem(line.number, "error", self.advise(error)))
            if isinstance(error, LimitError):
                raise
        else:
            self.placed[line.subject] = line.number
            if name_made(command) != name_made(line.command):
                twice = f"the name {quoted(line.command.words[0])} is used twice"
                mend = "give each its own name"
                warnings.append(f"{twice}, so this one is {line.subject}; {mend}")
        self.problems += [Problem(line.number, "warning", each) for each in warnings]
        warnings.clear()

    def with_board_names(self, line: Line) -> Command:
        """Return a line's command with each name as the board knows it."""
        verb, words, properties = line.command
        if platform := platform_named(line.command):
            properties = merged(properties, {"PLATFORM": self.names.meaning(platform)})
        if name_made(line.command):
            words = [self.names.unique(words[0]), *words[1:]]
        elif ends := link_ends(line.command):  # As they were when each first existed.
            words = words[: -len(ends)] + [line.ends.get(end, end) for end in ends]
        elif words and verb.lower() in ("rotate", "move", "delete"):
            words = [self.names.meaning(words[0]), *words[1:]]
        return Command(verb, words, properties)

    def advise(self, error: BoardError) -> str:
        """Return an error's message, pointing to the line that makes a missing name."""
        if isinstance(error, UnknownNameError):
            key = error.name.casefold()
            if key in self.failed:
                advice = f"mend line {self.failed[key]}, which should create it"
                error = UnknownNameError(error.name, advice)
            elif makers := self.makers.get(key):
                advice = (
                    f"put this line after line {makers[0].number}, which creates it"
                )
                error = UnknownNameError(error.name, advice)
        return str(error)

    def place_balls(self) -> None:
        """Move the balls that overlap something on the finished board."""
        for ball, obstacle, moved in make_room(self.board):
            line, problem = self.placed[ball.name], overlap(ball, obstacle)
            if moved:
                problem += f", so it starts at {moved.x:g} {moved.y:g}; move it clear"
            else:
                problem += ", and there is no room within 1L; move it clear"
            self.problems.append(
                Problem(line, "warning" if moved else "error", problem)
            )


def with_heading(comments: list[Comment]) -> list[Comment]:
    """Mark which of a file's opening comments are about the whole board.

    All are, except any between the last blank line and the first command.
    """
    blanks = [place for place, comment in enumerate(comments) if not comment.text]
    end = blanks[-1] + 1 if blanks else len(comments)
    heading = [comment._replace(subject=TOP) for comment in comments[:end]]
    return heading + comments[end:]


def name_made(command: Command) -> str:
    """Return the name, case folded, of the item that a command creates, or ""."""
    makes = creates(command.verb) and command.words
    return command.words[0].casefold() if makes else ""


def platform_named(command: Command) -> str:
    """Return the platform that a command puts something on, or ""."""
    verb = command.verb.lower()
    if verb in ("move", "rotate") or (creates(verb) and verb != "platform"):
        for name, value in command.properties.items():
            if name.upper() == "PLATFORM":
                return value
    return ""


def link_ends(command: Command) -> list[str]:
    """Return the names that a command connects."""
    form = command.verb.lower(), len(command.words)
    if form == ("connect", 2):
        return command.words
    return command.words[3:] if form == ("keyconnect", 4) else []
