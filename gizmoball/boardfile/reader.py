"""Turn the text of a board file into a Board and a list of problems.

A file is more forgiving than a typed command: it may use a name twice, or before
the line that defines it.
"""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gizmoball.board.board import END, TOP, Comment, Subject
from gizmoball.board.items import Item
from gizmoball.board.placement import move_overlapping_balls
from gizmoball.board.properties import merged
from gizmoball.boardfile.commands import Builder, creates
from gizmoball.boardfile.names import Names
from gizmoball.boardfile.problems import ERROR, WARNING, BoardFile, Problem
from gizmoball.boardfile.syntax import NOT_TEXT, Command, split_command, split_comment
from gizmoball.errors import BoardError, quoted

LARGEST_FILE = 5 * 1024 * 1024
# A line that looks as if it creates an item. It has any verb, of one word or two, and
# then a name and a position: "Booster b 3 4".
LIKE_A_NEW_ITEM = re.compile(r"\s*\S+\s+(?:\S+\s+)??(\S+)\s+[-+.\d]+\s+[-+.\d]")
# Boards for two related games, which are not in our format, are known by their first
# line that is not a comment.
FIRST_COMMAND = re.compile(r"^[ \t]*[^#\s].*", re.MULTILINE)
OTHER_FORMATS = {
    "a later Gizmoball's XML board": re.compile(r"\s*<(\?xml|!|board\b)", re.I),
    "a Pingball board": re.compile(r"\s*(\w+\s+name\s*=|board\s.*=)", re.I),
}


class NumberedCommand(NamedTuple):
    """A command from a file, with its line number."""

    number: int
    command: Command
    # For a connection, each end that has been found: the file's name -> the board's.
    ends: dict[str, str]


def read_file(path: str | Path, to_the_end: bool = True) -> BoardFile:
    """Read a board from a file. See `read_text`."""
    try:
        with open(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        return unusable(f"cannot read it: {error.strerror}; check the file's name")
    if len(data) > LARGEST_FILE:
        advice = "make the board smaller"
        return unusable(f"the file is past the limit of 5 MB; {advice}", "too-big")
    return read_text(data.decode("utf-8-sig", errors="surrogateescape"), to_the_end)


def read_text(text: str, to_the_end: bool = True) -> BoardFile:
    """Read a board from text. A bad line is recorded as a problem, and has no effect.

    Unless to_the_end is True, a text with an error is abandoned at 1,000 problems.
    Too many platforms or balls, or another game's format, always abandons it.
    """
    text = text.rstrip().replace("\r\n", "\n").replace("\r", "\n")
    if problem := other_format(text):
        return unusable(problem, "other-format")
    reader = Reader(text.split("\n"), to_the_end)
    try:
        reader.read()
    except BoardError:  # Only a limit ends the reading. Other errors are recorded.
        reader.file.abandoned = True
    return reader.file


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


def unusable(message: str, code: str = "unreadable") -> BoardFile:
    """Return an empty BoardFile with one error, which is about the whole file."""
    file = BoardFile(abandoned=True)
    file.add(Problem(0, ERROR, message, code))
    return file


class Reader(Builder):
    """A Builder for a whole file, where a name may be repeated or be used early.

    Lines run in order, with two exceptions. A Platform line runs early if a line
    above it has its name in PLATFORM=. A connection waits until both its ends exist.
    """

    if_no_command = (
        "a new kind of gizmo needs --gizmos; "
        "otherwise correct it, or start the line with # to make it a comment"
    )
    if_no_item = "create it, or remove this line"
    if_no_platform = "add a Platform line for it"

    def __init__(self, lines: list[str], to_the_end: bool) -> None:
        """Prepare to read the lines of a file onto an empty board."""
        self.file = BoardFile()
        super().__init__(self.file.board)
        self.lines, self.to_the_end = lines, to_the_end
        self.subjects: dict[int, Subject] = {}  # For each good line's number.
        self.run_early: set[int] = set()  # Platform lines that were run early.
        # The next three are keyed by a name, with its case folded.
        # The numbers of the unread lines that create that name, the last first:
        self.creators: dict[str, list[int]] = {}
        # The number of a bad line that was meant to create it:
        self.failed: dict[str, int] = {}
        # The connections that are waiting for it to exist:
        self.waiting: defaultdict[str, list[NumberedCommand]] = defaultdict(list)
        self.names = Names(self.board, self.creators)

    def read(self) -> None:
        """Run every line, then move overlapping balls. Past a limit, raise an error."""
        for number in range(len(self.lines), 0, -1):  # First see what creates what.
            if name := name_created(self.lines[number - 1]):
                self.creators.setdefault(name, []).append(number)
        for number, line in enumerate(self.lines, start=1):
            verb = (line.split(maxsplit=1) or ["#"])[0].lower()
            if verb[0] != "#" and verb not in self.usages:
                self.read_unknown_line(number)
            elif number not in self.run_early:
                self.read_line(number)
        for waiting in self.waiting.values():  # One last try, which reports any error.
            for numbered in waiting:
                self.run_numbered(numbered)
        self.place_balls()
        self.board.comments = comments_in(self.lines, self.subjects)

    def add_problem(self, number: int, level: str, message: str, code: str) -> None:
        """Record a problem. If there are too many, give up on a file with errors."""
        self.file.add(Problem(number, level, message, code))
        if self.file.too_many and self.file.errors and not self.to_the_end:
            raise BoardError("there are too many problems to go on")

    def read_unknown_line(self, number: int) -> None:
        """Report a line whose verb is unknown, and note what it was meant to create."""
        if self.file.too_many and self.file.errors:
            # It will be counted but not listed, so save the time of parsing it.
            self.add_problem(number, ERROR, "", "unknown-command")
            return
        found = LIKE_A_NEW_ITEM.match(self.lines[number - 1])
        if found and not self.board.find(found[1]):
            self.failed.setdefault(found[1].casefold(), number)
        self.read_line(number)

    def read_line(self, number: int) -> None:
        """Parse and run a line, and then the connections that waited for its item."""
        line = self.lines[number - 1]
        if name := name_created(line):
            self.creators[name].pop()
        try:
            words = split_comment(line)[0]
            command = split_command(words) if words else None
        except BoardError as error:
            command = None
            self.add_problem(number, ERROR, str(error), error.code)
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
        for number in self.creators.get(name.casefold(), [])[-1:]:  # The next, if any.
            is_platform = self.lines[number - 1].split()[0].lower() == "platform"
            if is_platform and not self.board.find(self.names.meaning(name)):
                self.run_early.add(number)
                self.read_line(number)

    def run_or_wait(self, numbered: NumberedCommand) -> None:
        """Run a command, or set it aside if it connects something not yet created.

        If the end that did exist is deleted during the wait, the connection is dropped,
        unless a new item has been given that end's name by then.
        """
        missing = ""
        for name in link_ends(numbered.command):
            if name not in numbered.ends and self.board.find(self.names.meaning(name)):
                numbered.ends[name] = self.names.meaning(name)
            if name not in numbered.ends:
                missing = name
        if missing:
            self.waiting[missing.casefold()].append(numbered)
        elif all(map(self.board.find, numbered.ends.values())):
            self.run_numbered(numbered)

    def run_numbered(self, numbered: NumberedCommand) -> None:
        """Run a command, and record its error or its warnings under its line number."""
        command = self.with_board_names(numbered)
        try:
            self.subjects[numbered.number] = subject = self.run(command)
        except BoardError as error:
            self.add_problem(numbered.number, ERROR, str(error), error.code)
            if error.code == "too-big":
                raise
        else:
            if creates(command.verb) and subject != numbered.command.words[0]:
                twice = f"the name {quoted(numbered.command.words[0])} is used twice"
                message = f"{twice}, so this one is {subject}; give each its own name"
                self.warnings.append((message, "name-used-twice"))
        while self.warnings:
            self.add_problem(numbered.number, WARNING, *self.warnings.pop())

    def with_board_names(self, numbered: NumberedCommand) -> Command:
        """Return a command with each name changed to the board's: see `Names`."""
        verb, words, properties = numbered.command
        if platform := platform_named(numbered.command):
            platform = self.names.meaning(platform, platforms_only=True)
            properties = merged(properties, {"PLATFORM": platform})
        if words and creates(verb):
            is_platform = verb.lower() == "platform"
            words = [self.names.for_new_item(words[0], is_platform), *words[1:]]
        elif ends := link_ends(numbered.command):
            words = words[: -len(ends)] + [numbered.ends.get(end, end) for end in ends]
        elif words and verb.lower() in ("rotate", "move", "delete"):
            words = [self.names.meaning(words[0]), *words[1:]]
        return Command(verb, words, properties)

    def advice(self, name: str, item_class: type[Item]) -> str:
        """Advise on an unknown name, pointing to any line that should create it."""
        key = name.casefold()
        if key in self.failed:
            return f"mend line {self.failed[key]}, which should create it"
        if later := self.creators.get(key):
            if item_class is Item:
                return f"put this line after line {later[-1]}, which creates it"
            # Its Platform line could not run early, as another item has that name.
            return "something else has that name; give the platform one of its own"
        return super().advice(name, item_class)

    def place_balls(self) -> None:
        """Move the balls that overlap something on the finished board, and say so."""
        last_line = {subject: number for number, subject in self.subjects.items()}
        for name, problem, moved in move_overlapping_balls(self.board):
            if moved:
                problem += f", so it starts at {moved.x:g} {moved.y:g}; move it clear"
                self.add_problem(last_line[name], WARNING, problem, "ball-overlaps")
            else:
                problem += ", and there is no room within 1L; move it clear"
                self.add_problem(last_line[name], ERROR, problem, "no-room-for-ball")


def comments_in(lines: list[str], subjects: dict[int, Subject]) -> list[Comment]:
    """Return a file's comments and blank lines, each with its subject.

    subjects has the subject of each good line, by line number. A comment belongs to the
    command on its own line, or else to the next command, or else to END.

    Above the first command, all down to the last blank line is the file's heading, and
    belongs to TOP. With no blank line there, all of it is the heading.
    """
    comment, comments = cache(Comment), []  # Equal comments share memory.
    above: list[str] = []  # The comments since the last command.
    heading = True  # No command has been seen yet.
    for number, line in enumerate(lines, start=1):
        if number in subjects:
            if heading:
                end = len(above) - above[::-1].index("") if "" in above else len(above)
                comments += [comment(TOP, text) for text in above[:end]]
                above, heading = above[end:], False
            comments += [comment(subjects[number], text) for text in above]
            above = []
        if not line.strip() or ("#" in line and not NOT_TEXT.search(line)):
            words, text = split_comment(line)
            if not words:
                above.append(text)
            elif text:
                comments.append(Comment(subjects.get(number, END), text, beside=True))
    return comments + [comment(END, text) for text in above]


def name_created(line: str) -> str:
    """Return the name, case folded, of the item that a line would create, or ""."""
    words = line.split(maxsplit=2)
    return words[1].casefold() if len(words) > 1 and creates(words[0]) else ""


def platform_named(command: Command) -> str:
    """Return the PLATFORM= of a Move, a Rotate, or a new gizmo or ball; else ""."""
    verb = command.verb.lower()
    if verb in ("move", "rotate") or (creates(verb) and verb != "platform"):
        for name, value in command.properties.items():
            if name.upper() == "PLATFORM":
                return value
    return ""


def link_ends(command: Command) -> list[str]:
    """Return the names in a Connect or KeyConnect command, or [] for any other."""
    form = command.verb.lower(), len(command.words)
    if form == ("connect", 2):
        return command.words
    return command.words[3:] if form == ("keyconnect", 4) else []
