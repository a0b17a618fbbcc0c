"""Read a board file: text in, and a Board and every problem out.

A file is more forgiving than a typed command: it may use a name twice, or before
the line that defines it.
"""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gizmoball.board.board import END, TOP, Board, Comment
from gizmoball.board.items import merged
from gizmoball.board.placement import make_room, overlap
from gizmoball.boardfile.commands import Builder, Subject, creates
from gizmoball.boardfile.names import Names
from gizmoball.boardfile.problems import ERROR, WARNING, Problem, Problems, other_format
from gizmoball.boardfile.syntax import Command, split_command, split_comment
from gizmoball.errors import BoardError, LimitError, UnknownNameError, quoted

LARGEST_FILE = 5 * 1024 * 1024
NOT_TEXT = re.compile("[\0\udc80-\udcff]")  # Bytes that UTF-8 text never has.


class Reading(NamedTuple):
    """What a file's good lines make, or None if it was given up; and its problems."""

    board: Board | None
    problems: list[Problem]
    errors: int = 1
    unlisted: int = 0  # Problems beyond those.
    lines: dict[str, int] = {}  # Where each item was made.


class Line(NamedTuple):
    """A command in a file. For a connection, ends has the names found so far."""

    number: int
    command: Command
    ends: dict[str, str]


def read_file(path: str | Path, to_the_end: bool = True) -> Reading:
    """Read a board from a file."""
    try:
        with open(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        return refusal(f"cannot read it: {error.strerror}; check the file's name")
    if len(data) > LARGEST_FILE:
        return refusal("the file is past the limit of 5 MB; make the board smaller")
    return read_text(data.decode("utf-8-sig", errors="surrogateescape"), to_the_end)


def read_text(text: str, to_the_end: bool = True) -> Reading:
    """Read a board from text. Unless to_the_end, give up at too many problems."""
    text = text.rstrip().replace("\r\n", "\n").replace("\r", "\n")
    if problem := other_format(text):
        return refusal(problem)
    reader = Reader(text.split("\n"), to_the_end)
    try:
        board = reader.read()
    except LimitError:
        board = None
    found = reader.problems
    unlisted = found.count - len(found.listed)
    return Reading(board, sorted(found.listed), found.errors, unlisted, reader.made)


def refusal(message: str) -> Reading:
    """Return the reading of a file that is wrong as a whole."""
    return Reading(None, [Problem(0, ERROR, message)])


class Reader:
    """Hands a file's lines to a Builder, in an order and with names that it takes."""

    def __init__(self, rows: list[str], to_the_end: bool) -> None:
        """Start on an empty board."""
        self.rows, self.to_the_end = rows, to_the_end
        self.board = Board()
        self.builder = Builder(self.board)
        self.problems = Problems()
        self.subjects: dict[int, Subject] = {}  # What each good line was about.
        self.made: dict[str, int] = {}
        self.early: set[int] = set()  # Lines that were run before their turn.
        # These are by name, with case folded.
        self.makers: dict[str, list[int]] = {}  # Lines yet to create it, the next last.
        self.waiting: defaultdict[str, list[Line]] = defaultdict(list)
        self.failed: dict[str, int] = {}
        self.names = Names(self.board, self.makers)

    def read(self) -> Board:
        """Turn the rows into a board, or raise LimitError."""
        for number in range(len(self.rows), 0, -1):
            if name := name_made(self.rows[number - 1]):
                self.makers.setdefault(name, []).append(number)
        for number, row in enumerate(self.rows, start=1):
            verb = (row.split(maxsplit=1) or ["#"])[0].lower()
            unknown = verb[0] != "#" and verb not in self.builder.usages
            if unknown and self.problems.too_many and self.problems.errors:
                self.note(number, ERROR, "")  # It is only counted, so be quick.
            elif number not in self.early:
                self.start(number)
        for waiting in self.waiting.values():
            for line in waiting:
                self.attempt(line)
        self.place_balls()
        self.board.comments = comments_in(self.rows, self.subjects)
        return self.board

    def note(self, number: int, level: str, message: str) -> None:
        """Record a problem, and give up if the file will be refused anyway."""
        self.problems.add(number, level, message)
        if self.problems.too_many and self.problems.errors and not self.to_the_end:
            raise LimitError

    def start(self, number: int) -> None:
        """Run a line, or set it aside until the name that it needs is defined."""
        row = self.rows[number - 1]
        if name := name_made(row):
            self.makers[name].pop()
        try:
            command = command_in(row)
        except BoardError as error:
            command = None
            self.note(number, ERROR, str(error))
        if command:
            self.look_ahead(command)
            self.resume(Line(number, command, {}))
        if name and number not in self.subjects:
            self.failed[name] = number
        elif name:
            self.made[str(self.subjects[number])] = number
            for waiting in self.waiting.pop(name, []):
                self.resume(waiting)

    def look_ahead(self, command: Command) -> None:
        """If PLATFORM= names a platform from further down, make that platform now."""
        name = platform_named(command)
        for number in self.makers.get(name.casefold(), [])[-1:]:
            is_platform = self.rows[number - 1].split()[0].lower() == "platform"
            if is_platform and not self.board.find(self.names.meaning(name)):
                self.early.add(number)
                self.start(number)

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
            self.subjects[line.number] = subject = self.builder.run(command)
        except BoardError as error:
            self.note(line.number, ERROR, self.advise(error))
            if isinstance(error, LimitError):
                raise
        else:
            if creates(command.verb) and subject != line.command.words[0]:
                twice = f"the name {quoted(line.command.words[0])} is used twice"
                mend = "give each its own name"
                warnings.append(f"{twice}, so this one is {subject}; {mend}")
        while warnings:
            self.note(line.number, WARNING, warnings.pop())

    def with_board_names(self, line: Line) -> Command:
        """Return a line's command with each name as the board knows it."""
        verb, words, properties = line.command
        if platform := platform_named(line.command):
            properties = merged(properties, {"PLATFORM": self.names.meaning(platform)})
        if words and creates(verb):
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
                advice = f"put this line after line {makers[-1]}, which creates it"
                error = UnknownNameError(error.name, advice)
        return str(error)

    def place_balls(self) -> None:
        """Move the balls that overlap something on the finished board."""
        placed = {subject: number for number, subject in self.subjects.items()}
        for ball, obstacle, moved in make_room(self.board):
            problem = overlap(ball, obstacle)
            if moved:
                problem += f", so it starts at {moved.x:g} {moved.y:g}; move it clear"
            else:
                problem += ", and there is no room within 1L; move it clear"
            self.note(placed[ball.name], WARNING if moved else ERROR, problem)


def command_in(row: str) -> Command | None:
    """Return the command in a row of a file, if it has one."""
    if NOT_TEXT.search(row):
        raise BoardError("this is not UTF-8 text; save the file as UTF-8")
    words = split_comment(row)[0]
    return split_command(words) if words else None


def comments_in(rows: list[str], subjects: dict[int, Subject]) -> list[Comment]:
    """Return a file's comments and blank lines, each tied to what it is about.

    That is the next command; but those that open the file, down to their last blank
    line, are about the whole board.
    """
    comment, comments = cache(Comment), []  # Blank lines can then share one.
    above: list[str] = []
    heading = True
    for number, row in enumerate(rows, start=1):
        if number in subjects:
            if heading:
                end = len(above) - above[::-1].index("") if "" in above else len(above)
                comments += [comment(TOP, text) for text in above[:end]]
                above, heading = above[end:], False
            comments += [comment(subjects[number], text) for text in above]
            above = []
        if not row.strip() or ("#" in row and not NOT_TEXT.search(row)):
            words, text = split_comment(row)
            if not words:
                above.append(text)
            elif text:
                comments.append(Comment(subjects.get(number, END), text, beside=True))
    return comments + [comment(END, text) for text in above]


def name_made(row: str) -> str:
    """Return the name, case folded, of the item that a row would create, or ""."""
    words = row.split(maxsplit=2)
    return words[1].casefold() if len(words) > 1 and creates(words[0]) else ""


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
