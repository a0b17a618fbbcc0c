"""Gizmoball from the top: read the arguments or a menu, and do what they ask."""

import os
import sys
from argparse import Namespace

from . import batch, console, menu
from .arguments import parse
from .board import Board
from .console import BAD_ARGUMENTS, BAD_FILE, SUCCESS, complain
from .editor.document import Document
from .editor.piped import edit_by_lines
from .shelf import Source, load, locate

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
            return edit(Source(options.board), options)
        if options.board is not None:
            return play(locate(options.board), options)
        status = SUCCESS
        while choice := menu.choose():
            if choice.command == "edit":
                status = edit(choice.source, options)
            else:
                status = play(choice.source, options)
        return status
    except (Exception, KeyboardInterrupt) as error:
        return console.last_words(error)


def play(source: Source, options: Namespace) -> int:
    """Play a board on the full screen."""
    document = Document()
    if not open_board(document, source, options):
        return BAD_FILE
    if not console.has_screen():
        complain(NO_SCREEN)
        return BAD_ARGUMENTS
    return sit_down(document, options, playing=True)


def edit(source: Source, options: Namespace) -> int:
    """Edit a board, which is new if there is no such file."""
    document = Document()
    if source.path and not os.path.lexists(source.path):
        document.begin(Board(), source)
        if locate(source.path).shipped:
            document.note = (
                f"This is a new file. To open the shipped {source.path}, press o."
            )
    elif source.path and not open_board(document, source, options):
        return BAD_FILE
    if not console.has_screen():
        return edit_by_lines(document, options.skip_bad_lines)
    return sit_down(document, options, playing=False)


def open_board(document: Document, source: Source, options: Namespace) -> bool:
    """Load a file into a document and report its problems; False if it is refused."""
    board, reports, skipped = load(source.path, options.skip_bad_lines)
    complain(reports)
    if board:
        document.begin(board, source, skipped)
        document.note = reports[-1] if reports else ""
    return board is not None


def sit_down(document: Document, options: Namespace, playing: bool) -> int:
    """Take over the screen. Only this needs curses, so only this imports it."""
    from .sitting import play_and_edit

    play_and_edit(document, options, playing)
    return SUCCESS


if __name__ == "__main__":
    sys.exit(main())
