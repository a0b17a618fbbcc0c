"""Take over the terminal, and switch between playing a board and editing it."""

import sys
from argparse import Namespace
from contextlib import ExitStack
from functools import partial

from gizmoball.boardfile.locate import title
from gizmoball.boardfile.problems import BoardFile
from gizmoball.editor.document import Document
from gizmoball.editor.loop import WELCOME, edit, interrupt, keep_balls, leave
from gizmoball.editor.tools import Editor
from gizmoball.play.loop import Ending, play
from gizmoball.play.state import KEEP, QUIT
from gizmoball.terminal.screen import Terminal
from gizmoball.terminal.stdio import complain


def use_full_screen(file: BoardFile, options: Namespace, playing: bool) -> None:
    """Play and edit a board until the user quits.

    If an error or a signal ends the editing, unsaved work is written to a new file.
    """
    note = "".join(file.reports[-1:])  # The full screen hides what was printed.
    with ExitStack() as on_failure, Terminal() as terminal:
        ending = None
        if playing:
            ending = play(terminal, file.board, title(file.path), options.seed, note)
        if ending and ending.choice == QUIT:
            interrupted = ending.interrupted
        else:
            editor = Editor(terminal, Document(file), options.skip_bad_lines)
            editor.view.message = note or WELCOME
            # This runs once the screen is restored, unless pop_all cancels it.
            on_failure.callback(lambda: complain(editor.document.rescue()))
            edit_and_play(editor, ending, options.seed)
            on_failure.pop_all()
            interrupted = editor.interrupted
    if interrupted:
        sys.exit()  # Ctrl-C leaves the program, and not just the board.


def edit_and_play(editor: Editor, ending: Ending | None, seed: int | None) -> None:
    """Alternate editing and playing. ending is how the last game ended, if any."""
    while True:
        if ending and ending.choice == KEEP:
            editor.use(partial(keep_balls, ending.game))
        elif ending and ending.choice == QUIT:
            # Either asks first, if there is unsaved work.
            editor.use(interrupt if ending.interrupted else leave)
        if not edit(editor):
            return
        document = editor.document
        ending = play(editor.terminal, document.board, title(document.path), seed)
