"""Where Gizmoball starts: read the arguments or a menu, and do what they ask."""

import os
import sys

# Python looks for imports first in this folder (`python3 gizmoball`) or the current one
# (`python3 -m gizmoball`). Look in neither, or a handed-in json.py would be run.
if __name__ == "__main__":
    sys.path[0] = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
    import gizmoball  # noqa: F401  # From now on, Python knows where the package is.

    del sys.path[0]

from argparse import Namespace
from pathlib import Path

from gizmoball.boardfile.locate import Source, load, locate
from gizmoball.boardfile.problems import BoardFile
from gizmoball.cli import menu
from gizmoball.cli.arguments import parse
from gizmoball.cli.check import check
from gizmoball.cli.failures import report_failure
from gizmoball.cli.gizmo_files import load_gizmo_files
from gizmoball.cli.run import run
from gizmoball.editor.document import Document
from gizmoball.editor.piped import edit_by_lines
from gizmoball.errors import BoardError
from gizmoball.render.report import portrait
from gizmoball.terminal import stdio
from gizmoball.terminal.stdio import BAD_ARGUMENTS, BAD_FILE, SUCCESS, complain, say

TRY_RUN = "To simulate with no screen, try: gizmoball run BOARD --seconds 10"


def main() -> int:
    """Show, check, run, edit or play a board, and return the exit status."""
    stdio.prepare()
    try:
        options = parse(sys.argv[1:])
        load_gizmo_files(options.gizmos)
        if options.subcommand == "check":
            return check(options)
        if options.subcommand == "edit":
            return use_board("edit", Source(options.board), options)
        if options.board is not None:
            return use_board(options.subcommand, locate(options.board), options)
        status = SUCCESS
        while choice := menu.choose():
            status = use_board(*choice, options)
        return status
    except BaseException as error:
        return report_failure(error)


def use_board(subcommand: str, source: Source, options: Namespace) -> int:
    """Load a board and show, run, play or edit it. Return the exit status."""
    if subcommand == "edit" and not os.path.lexists(source.path):
        return play_or_edit(subcommand, new_board(source.path), options)
    try:
        file = load(source, options.skip_bad_lines)
    except BoardError as error:
        complain(str(error).split("\n"))
        return BAD_FILE
    complain(file.reports)
    if subcommand == "show":
        say(portrait(file.board))
    elif subcommand == "run":
        run(file.board, options)
    else:
        return play_or_edit(subcommand, file, options)
    return SUCCESS


def play_or_edit(subcommand: str, file: BoardFile, options: Namespace) -> int:
    """Use the full screen. If there is none, edit by typed lines or refuse to play."""
    if subcommand == "play" and (reasons := stdio.why_no_screen(TRY_RUN)):
        complain(reasons)
        return BAD_ARGUMENTS
    if subcommand == "edit" and (reasons := stdio.why_no_screen()):
        if stdio.is_interactive():
            complain(reasons)
        return edit_by_lines(Document(file), options.skip_bad_lines)
    from gizmoball.cli.fullscreen import use_full_screen  # Only this needs curses.

    use_full_screen(file, options, playing=subcommand == "play")
    return SUCCESS


def new_board(path: str) -> BoardFile:
    """Return an empty board to be saved at a path. "" means it has no file yet."""
    note = f"This is a new file. To open the shipped {path}, press o."
    notes = (note,) if locate(path).shipped else ()
    return BoardFile(path=Path(path) if path else None, reports=notes)


if __name__ == "__main__":
    sys.exit(main())
