"""Turn the text of a board file into a Board and a list of problems.

A file is more forgiving than a typed command: it may use a name twice, or before
the line that defines it.
"""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gizmoball.board.board import END, TOP, Comment
from gizmoball.board.items import Item, merged
from gizmoball.board.placement import move_overlapping_balls, overlap_message
from gizmoball.boardfile.commands import Builder, Subject, creates
from gizmoball.boardfile.names import Names
from gizmoball.boardfile.problems import ERROR, WARNING, BoardFile, other_format
from gizmoball.boardfile.syntax import Command, split_command, split_comment
from gizmoball.errors import BoardError, LimitError, quoted

LARGEST_FILE = 5 * 1024 * 1024
NOT_TEXT = re.compile("[\0\udc80-\udcff]")  # NUL, or a byte that was not UTF-8.
# Any verb, of one word or two, and then a name and a position: "Booster b 3 4".
LIKE_A_NEW_ITEM = re.compile(r"\s*\S+\s+(?:\S+\s+)??(\S+)\s+[-+.\d]+\s+[-+.\d]")


class NumberedCommand(NamedTuple):
    """A command from a file, with its line number."""

    number: int
    command: Command
    ends: dict[
        str, str
    ]  # For a connection: the board's name for each end found so far.


def read_file(path: str | Path, to_the_end: bool = True) -> BoardFile:
    """Read a board from a file. See `read_text`."""
    try:
        with open(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        return unreadable(f"cannot read it: {error.strerror}; check the file's name")
    if len(data) > LARGEST_FILE:
        return unreadable("the file is past the limit of 5 MB; make the board smaller")
    return read_text(data.decode("utf-8-sig", errors="surrogateescape"), to_the_end)


def read_text(text: str, to_the_end: bool = True) -> BoardFile:
    """Read a board from text. A bad line is recorded as a problem, and has no effect.

    Unless to_the_end is True, a text with an error is abandoned at 1,000 problems.
    """
    text = text.rstrip().replace("\r\n", "\n").replace("\r", "\n")
    if problem := other_format(text):
        return unreadable(problem)
    reader = Reader(text.split("\n"), to_the_end)
    try:
        reader.read()
    except LimitError:
        reader.file.abandoned = True
    return reader.file


def unreadable(message: str) -> BoardFile:
    """Return the result for a file that is wrong as a whole."""
    file = BoardFile(abandoned=True)
    file.add(0, ERROR, message)
    return file


class Reader(Builder):
    """A Builder for a whole file, where a name may be repeated or be used early.

    Lines run in order, with two exceptions. A Platform line runs early if a line
    above it has its name in PLATFORM=. A connection waits until both its ends exist.
    """

    def __init__(self, rows: list[str], to_the_end: bool) -> None:
        """Prepare to read the rows of a file onto an empty board."""
        self.file = BoardFile()
        super().__init__(self.file.board)
        self.rows, self.to_the_end = rows, to_the_end
        self.subjects: dict[int, Subject] = {}  # What each good line was about.
        self.run_early: set[int] = set()  # The numbers of those Platform lines.
        # These three are keyed by a name, with its case folded.
        self.creators: dict[str, list[int]] = {}  # Lines yet to create it, last first.
        self.failed: dict[str, int] = {}  # The bad line that was meant to create it.
        self.waiting: defaultdict[str, list[NumberedCommand]] = defaultdict(list)
        self.names = Names(self.board, self.creators)

    def read(self) -> None:
        """Run every line and place the balls, or give up with LimitError."""
        for number in range(len(self.rows), 0, -1):
            if name := name_created(self.rows[number - 1]):
                self.creators.setdefault(name, []).append(number)
        for number, row in enumerate(self.rows, start=1):
            verb = (row.split(maxsplit=1) or ["#"])[0].lower()
            if verb[0] != "#" and verb not in self.usages:
                self.read_unknown_line(number)
            elif number not in self.run_early:
                self.read_line(number)
        for waiting in self.waiting.values():  # Each lacks an end, so gives an error.
            for line in waiting:
                self.run_line(line)
        self.place_balls()
        self.board.comments = comments_in(self.rows, self.subjects)

    def add_problem(self, number: int, level: str, message: str) -> None:
        """Record a problem. If there are too many, give up on a file with errors."""
        self.file.add(number, level, message)
        if self.file.too_many and self.file.errors and not self.to_the_end:
            raise LimitError

    def read_unknown_line(self, number: int) -> None:
        """Report a line whose verb is unknown, and note what it was meant to create."""
        if self.file.too_many and self.file.errors:
            self.add_problem(
                number, ERROR, ""
            )  # It is only counted, so needs no words.
            return
        found = LIKE_A_NEW_ITEM.match(self.rows[number - 1])
        if found and not self.board.find(found[1]):
            self.failed.setdefault(found[1].casefold(), number)
        self.read_line(number)

    def read_line(self, number: int) -> None:
        """Parse and run a line, and then the connections that waited for its item."""
        row = self.rows[number - 1]
        if name := name_created(row):
            self.creators[name].pop()
        try:
            command = command_in(row)
        except BoardError as error:
            command = None
            self.add_problem(number, ERROR, str(error))
        if command:
            self.create_platform_early(command)
            self.run_or_wait(NumberedCommand(number, command, {}))
        if name and number not in self.subjects:
            self.failed[name] = number
        elif name:
            self.failed.pop(name, None)
            self.file.lines[str(self.subjects[number])] = number
            for waiting in self.waiting.pop(name, []):
                self.run_or_wait(waiting)

    def create_platform_early(self, command: Command) -> None:
        """If PLATFORM= names a platform from further down, create that platform now."""
        name = platform_named(command)
        for number in self.creators.get(name.casefold(), [])[-1:]:
            is_platform = self.rows[number - 1].split()[0].lower() == "platform"
            if is_platform and not self.board.find(self.names.meaning(name)):
                self.run_early.add(number)
                self.read_line(number)

    def run_or_wait(self, line: NumberedCommand) -> None:
        """Run a line, or set it aside if it connects something that does not exist yet.

        A connection is dropped if one end was deleted while it waited for the other.
        """
        missing = ""
        for name in link_ends(line.command):
            if name not in line.ends and self.board.find(self.names.meaning(name)):
                line.ends[name] = self.names.meaning(name)
            if name not in line.ends:
                missing = name
        if missing:
            self.waiting[missing.casefold()].append(line)
        elif all(map(self.board.find, line.ends.values())):
            self.run_line(line)

    def run_line(self, line: NumberedCommand) -> None:
        """Run a line's command, and record its error or its warnings."""
        command = self.with_board_names(line)
        try:
            self.subjects[line.number] = subject = self.run(command)
        except BoardError as error:
            self.add_problem(line.number, ERROR, str(error))
            if isinstance(error, LimitError):
                raise
        else:
            if creates(command.verb) and subject != line.command.words[0]:
                twice = f"the name {quoted(line.command.words[0])} is used twice"
                advice = "give each its own name"
                self.warnings.append(f"{twice}, so this one is {subject}; {advice}")
        while self.warnings:
            self.add_problem(line.number, WARNING, self.warnings.pop())

    def with_board_names(self, line: NumberedCommand) -> Command:
        """Return a line's command with the file's names changed to the board's."""
        verb, words, properties = line.command
        if platform := platform_named(line.command):
            platform = self.names.meaning(platform, platforms_only=True)
            properties = merged(properties, {"PLATFORM": platform})
        if words and creates(verb):
            is_platform = verb.lower() == "platform"
            words = [self.names.for_new_item(words[0], is_platform), *words[1:]]
        elif ends := link_ends(line.command):
            words = words[: -len(ends)] + [line.ends.get(end, end) for end in ends]
        elif words and verb.lower() in ("rotate", "move", "delete"):
            words = [self.names.meaning(words[0]), *words[1:]]
        return Command(verb, words, properties)

    def advice(self, name: str, kind: type[Item]) -> str:
        """Blame an unknown name on the line that should create it, if there is one."""
        key = name.casefold()
        if key in self.failed:
            return f"mend line {self.failed[key]}, which should create it"
        if kind is Item and (later := self.creators.get(key)):
            return f"put this line after line {later[-1]}, which creates it"
        return super().advice(name, kind)

    def place_balls(self) -> None:
        """Move the balls that overlap something on the finished board, and say so."""
        last_line = {subject: number for number, subject in self.subjects.items()}
        for ball, obstacle, moved in move_overlapping_balls(self.board):
            problem = overlap_message(ball, obstacle)
            if moved:
                problem += f", so it starts at {moved.x:g} {moved.y:g}; move it clear"
            else:
                problem += ", and there is no room within 1L; move it clear"
            self.add_problem(last_line[ball.name], WARNING if moved else ERROR, problem)


def command_in(row: str) -> Command | None:
    """Return the command in a row of a file, if it has one."""
    if NOT_TEXT.search(row):
        raise BoardError("this is not UTF-8 text; save the file as UTF-8")
    words = split_comment(row)[0]
    return split_command(words) if words else None


def comments_in(rows: list[str], subjects: dict[int, Subject]) -> list[Comment]:
    """Return a file's comments and blank lines, each with its subject.

    subjects has the subject of each good line. A comment belongs to the command on its
    own line, or else to the next one. Those before the first command are the file's
    heading (TOP), except for any that a blank line separates from the heading.
    """
    comment, comments = cache(Comment), []  # Equal ones share memory.
    above: list[str] = []  # The comments since the last command.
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


def name_created(row: str) -> str:
    """Return the name, case folded, of the item that a row would create, or ""."""
    words = row.split(maxsplit=2)
    return words[1].casefold() if len(words) > 1 and creates(words[0]) else ""


def platform_named(command: Command) -> str:
    """Return the value of PLATFORM= if it matters to this command, or ""."""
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
