"""The editor with no screen: one command a line, so that boards can be scripted."""

from gizmoball.editor.commands import Interpreter
from gizmoball.editor.document import Document
from gizmoball.errors import BoardError
from gizmoball.terminal.stdio import BAD_FILE, SUCCESS, ask, complain, say

YES, NO = ("y", "yes"), ("n", "no")


class Script:
    """Standard input, as commands and the answers to their questions."""

    def __init__(self) -> None:
        """Start before the first line."""
        self.number = 0  # Of the line that was read last.
        self.put_back: list[str | None] = []  # A line to read again: see `confirm`.

    def next_line(self) -> str | None:
        """Return the next line, or None at the end."""
        self.number += 1
        return self.put_back.pop() if self.put_back else ask("edit> ")

    def confirm(self, question: str) -> None:
        """Ask a yes-or-no question, and raise BoardError unless the answer is yes.

        A line that is neither yes nor no is put back, to be run as a command.
        """
        complain([f"{question} (y/n)"])
        line = self.next_line()
        if line is None or line.lower() not in YES + NO:
            self.number -= 1
            self.put_back.append(line)
        if line is None or line.lower() not in YES:
            raise BoardError("not done; to go ahead, answer y on the next line")


def edit_by_lines(document: Document, skip_bad_lines: bool) -> int:
    """Run lines until quit or their end, and return the exit status.

    A bad line is reported and skipped. Work left unsaved goes to a new file.
    """
    script, status = Script(), SUCCESS
    interpreter = Interpreter(document, script.confirm, skip_bad_lines)
    try:
        while not interpreter.finished and (line := script.next_line()) is not None:
            place = f"<stdin>:{script.number}"
            try:
                report(interpreter.execute(line), place)
            except BoardError as error:
                complain(f"{place}: error: {error}".split("\n"))
                status = BAD_FILE
    finally:
        if not interpreter.finished:
            complain(document.rescue())
    return status


def report(lines: list[str], place: str) -> None:
    """Print a reply's warnings on standard error, and the rest on standard output."""
    for line in lines:
        if line.startswith("warning: "):
            complain([f"{place}: {line}"])
        else:
            say([line])
