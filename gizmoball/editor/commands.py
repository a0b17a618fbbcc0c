"""Run typed lines: all of the board language, and the editor's own commands."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from gizmoball.board.board import END, TOP, Comment, Subject
from gizmoball.boardfile.commands import Builder, usages
from gizmoball.boardfile.locate import load, locate
from gizmoball.boardfile.standard import BaseCopy, StandardCopy
from gizmoball.boardfile.syntax import expect, split_command, split_comment
from gizmoball.boardfile.writer import write_file
from gizmoball.editor.document import Document
from gizmoball.editor.edits import EDITS, run_edit, side_effects
from gizmoball.errors import BoardError, plural
from gizmoball.render.report import portrait

SKIP = "--skip-bad-lines"
COPIES = {"--standard": StandardCopy, "--base": BaseCopy}  # By the flag of `save`.
ALIASES = {"q": "quit", "exit": "quit", "w": "save", "?": "help"}
# After a file's name, only a # by itself starts a comment: table #3.txt is a name. So
# is all that is in quotes. The first group is the part to keep.
FILE_COMMENT = re.compile(r"""^((?:"[^"]*"|'[^']*')?.*?)(?:(?:^|\s+)#(?:\s.*)?)?$""")
# How to write each command that is not an edit.
OTHER_COMMANDS = {
    "save": "save [FILE [--standard | --base]]",
    "open": f"open FILE [{SKIP}]",
    **{verb: verb for verb in ("show", "undo", "redo", "help", "quit")},
}


class Interpreter:
    """Runs typed lines. Each method returns lines to show, or raises BoardError."""

    def __init__(
        self, document: Document, confirm: Callable[[str], None], skip_bad_lines: bool
    ) -> None:
        """Work on a document. confirm asks a question, and raises unless told yes."""
        self.document, self.confirm = document, confirm
        self.skip_bad_lines = skip_bad_lines
        self.finished = False  # The user has quit.
        # A Builder stops suggesting spellings after many tries. Every line shares this
        # one, so that a long script of mistakes stays fast.
        self.builder = Builder(document.board, *EDITS, *OTHER_COMMANDS)

    def execute(self, line: str) -> list[str]:
        """Run one line: an edit, or a command such as save or undo."""
        line = line.strip().removeprefix(":")
        text, comment = split_comment(line)
        verb, *rest = line.split(maxsplit=1) or [""]
        verb = ALIASES.get(verb.lower(), verb.lower())
        file = FILE_COMMENT.sub(r"\1", "".join(rest))
        if verb == "save":
            return self.save(file)
        if verb == "open":
            return self.open(file)
        if verb not in OTHER_COMMANDS:
            return self.edit(text, comment=comment)
        expect(split_command(text), verb)
        if verb == "show":
            return portrait(self.document.board)
        if verb == "help":
            return command_list()
        if verb == "undo":
            return [f"Undone: {self.document.undo()}"]
        if verb == "redo":
            return [f"Redone: {self.document.redo()}"]
        return self.quit()

    def edit(self, *lines: str, comment: str = "", name: str = "") -> list[str]:
        """Run board-changing commands as one edit, and return any lines to show.

        A comment goes beside the last command, or alone at the end if there is none.
        Undo will call the edit by its name or, if it has none, by its commands.
        """
        builder, notes = self.builder, []
        builder.board, builder.warnings = self.document.board, []
        with self.document.edit(name or "; ".join(lines) or comment) as board:
            # A comment by itself is the heading, while the board is still empty.
            subject: Subject = END if len(board.items) > 1 else TOP
            for command in map(split_command, filter(None, lines)):
                notes += side_effects(board, command)
                subject = run_edit(builder, command)
            if comment:
                new = Comment(subject, comment, beside=subject not in (TOP, END))
                board.put_comment(len(board.comments), new)
        return notes + [f"warning: {message}" for message, _ in builder.warnings]

    def save(self, words: str) -> list[str]:
        """Save to the file named in words, or else to the board's own file.

        Ask first if that would overwrite other work, or drop lines that were skipped.
        """
        for flag in COPIES:
            if (file := without_flag(words, flag)) != words:
                return self.save_copy(file, flag)
        document = self.document
        path = to_path(words) if words else document.path
        if path is None:
            raise BoardError("this board has no file yet; write: save FILE")
        if not document.is_own_file(path):
            if os.path.isfile(path):
                was_own = document.version and path == document.path
                state = "has been changed by something else" if was_own else "exists"
                self.confirm(f"{path} {state}. Overwrite it?")
        elif document.skipped:
            loss = f"Saving drops the {plural(document.skipped, 'bad line')} skipped"
            self.confirm(f"{loss} in {path}. Save anyway?")
        document.save(path)
        return [f"Saved {path}"]

    def save_copy(self, file: str, flag: str) -> list[str]:
        """Write a copy for other Gizmoball programs, in the format of a flag."""
        if not file or any(without_flag(file, other) != file for other in COPIES):
            raise BoardError(f"name a file and one format; write: save FILE {flag}")
        path, copy = to_path(file), COPIES[flag](self.document.board)
        name = flag.removeprefix("--")
        if os.path.isfile(path):
            self.confirm(f"{path} exists. Overwrite it with a {name} copy?")
        write_file(path, copy.lines())
        return [*copy.changes, f"Saved {path} in the {name} format"]

    def open(self, words: str) -> list[str]:
        """Load another board in place of this one; ask if work would be lost."""
        file = without_flag(words, SKIP)
        if not file:
            raise BoardError(f"too few words; write: {OTHER_COMMANDS['open']}")
        source = locate(str(to_path(file)))
        loaded = load(source, self.skip_bad_lines or file != words)
        if self.document.unsaved:
            self.confirm("Discard your unsaved changes?")
        self.document.start(loaded)
        return [*loaded.reports, f"Opened {source.path}"]

    def quit(self) -> list[str]:
        """Finish editing; ask first if work would be lost."""
        if self.document.unsaved:
            self.confirm("Quit and discard your unsaved changes?")
        self.finished = True
        return []


def without_flag(words: str, flag: str) -> str:
    """Return a file name without a flag that was typed before or after it."""
    return re.sub(rf"^{flag}(\s+|$)|\s+{flag}$", "", words)


def to_path(file: str) -> Path:
    """Return a typed name as a path. Quotes round it are dropped, and ~ means home."""
    file = file.strip("'\"")
    if file.endswith(("/", os.sep)):
        raise BoardError(f"{file} names a folder; add the name of a file")
    return Path(os.path.expanduser(file))


def command_list() -> list[str]:
    """Return how to write every command."""
    return [
        "Board commands, which may end in NAME=value, such as PLATFORM=attic:",
        *[f"  {usage}" for usage in usages().values()],
        "Editor commands:",
        *[f"  {usage}" for usage in EDITS.values()],
        "  disconnect key NUMBER down|up name",
        "  disconnect name",
        *[f"  {usage}" for usage in OTHER_COMMANDS.values()],
    ]
