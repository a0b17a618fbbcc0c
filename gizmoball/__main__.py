"""Gizmoball from the top: read the arguments or a menu, and do what they ask."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from . import batch, console, menu
from .arguments import parse
from .board import Board
from .console import BAD_ARGUMENTS, BAD_FILE, SUCCESS, complain
from .editor.document import Document
from .editor.piped import edit_by_lines
from .shelf import load, locate

NO_SCREEN = [
    "gizmoball: playing needs a terminal that can move its cursor; this is not one.",
    "To simulate with no screen, try: gizmoball run BOARD --seconds 10",
]


def main() -> int:
    """Show, check, run, edit or play a board, and return the exit status."""
    console.prepare()
    try:
        options = parse(sys.argv[1:])
        if options.command == "show":
            return batch.show(options)
        if options.command == "check":
            return batch.check(options)
        if options.command == "run":
            return batch.run(options)
        if options.command == "edit":
            return edit(options.board, options)
        if options.board is not None:
            return play(options.board, options)
        status = SUCCESS
        while choice := menu.choose():
            if choice.command == "edit":
                status = edit(choice.board, options)
            else:
                status = play(choice.board, options)
        return status
    except (Exception, KeyboardInterrupt) as error:
        return console.last_words(error)


def play(name: str, options: Namespace) -> int:
    """Play a board on the full screen."""
    document = Document()
    if not open_board(document, locate(name), options):
        return BAD_FILE
    if not console.has_screen():
        complain(NO_SCREEN)
        return BAD_ARGUMENTS
    return sit_down(document, options, playing=True)


def edit(name: str, options: Namespace) -> int:
    """Edit a board, which is new if there is no such file."""
    document = Document()
    if name and not os.path.lexists(name):
        document.begin(Board(), Path(name))
    elif name and not open_board(document, name, options):
        return BAD_FILE
    if not console.has_screen():
        return edit_by_lines(document, options.skip_bad_lines)
    return sit_down(document, options, playing=False)


def open_board(document: Document, name: str, options: Namespace) -> bool:
    """Load a file into a document and report its problems; False if it is refused."""
    board, reports, skipped = load(name, options.skip_bad_lines)
    complain(reports)
    if board:
        document.begin(board, Path(name), skipped)
        document.note = reports[-1] if reports else ""
    return board is not None


def sit_down(document: Document, options: Namespace, playing: bool) -> int:
    """Take over the screen. Only this needs curses, so only this imports it."""
    from .sitting import play_and_edit

    play_and_edit(document, options, playing)
    return SUCCESS


if __name__ == "__main__":
    sys.exit(main())
