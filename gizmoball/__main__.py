"""Gizmoball from the top: read the arguments or a menu, and do what they ask."""

import os
import sys
from argparse import Namespace
from pathlib import Path

if not __package__:  # Run as `python3 gizmoball`, Python looks inside us for imports.
    sys.path[0] = str(Path(__file__).resolve().parent.parent)

from gizmoball.boardfile.locate import Source, locate
from gizmoball.boardfile.problems import BoardFile
from gizmoball.cli import headless, menu
from gizmoball.cli.arguments import parse
from gizmoball.cli.check import check
from gizmoball.editor.document import Document
from gizmoball.editor.piped import edit_by_lines
from gizmoball.terminal import stdio
from gizmoball.terminal.stdio import BAD_ARGUMENTS, BAD_FILE, SUCCESS, complain

TRY_RUN = "To simulate with no screen, try: gizmoball run BOARD --seconds 10"


def main() -> int:
    """Show, check, run, edit or play a board, and return the exit status."""
    stdio.prepare()
    try:
        options = parse(sys.argv[1:])
        if options.command == "show":
            return headless.show(options)
        if options.command == "check":
            return check(options)
        if options.command == "run":
            return headless.run(options)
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
        return stdio.report_failure(error)


def play(source: Source, options: Namespace) -> int:
    """Play a board on the full screen."""
    loaded = headless.fetch(source, options)
    if loaded is None:
        return BAD_FILE
    if reasons := stdio.why_no_screen(TRY_RUN):
        complain(reasons)
        return BAD_ARGUMENTS
    return take_screen(loaded, options, playing=True)


def edit(source: Source, options: Namespace) -> int:
    """Edit a board, which is new if there is no such file."""
    exists = os.path.lexists(source.path)
    loaded = headless.fetch(source, options) if exists else new_board(source.path)
    if loaded is None:
        return BAD_FILE
    if reasons := stdio.why_no_screen():
        if stdio.is_interactive():
            complain(reasons)
        return edit_by_lines(Document(loaded), options.skip_bad_lines)
    return take_screen(loaded, options, playing=False)


def new_board(path: str) -> BoardFile:
    """Return an empty board, which belongs at a path unless that is ""."""
    note = f"This is a new file. To open the shipped {path}, press o."
    notes = (note,) if locate(path).shipped else ()
    return BoardFile(path=Path(path) if path else None, reports=notes)


def take_screen(loaded: BoardFile, options: Namespace, playing: bool) -> int:
    """Take over the screen. Only this needs curses, so only this imports it."""
    from gizmoball.cli.fullscreen import visit

    visit(loaded, options, playing)
    return SUCCESS


if __name__ == "__main__":
    sys.exit(main())
