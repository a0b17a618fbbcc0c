"""One visit to the full screen, going back and forth between playing and editing."""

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


def visit(loaded: BoardFile, options: Namespace, playing: bool) -> None:
    """Play or edit until the user quits. If anything else ends it, rescue the work."""
    note = "".join(loaded.reports[-1:])  # The full screen hides what was printed.
    with ExitStack() as afterwards, Terminal() as terminal:
        ending = None
        if playing:
            ending = play(
                terminal, loaded.board, title(loaded.path), options.seed, note
            )
        if ending and ending.choice == QUIT:
            interrupted = ending.interrupted
        else:
            editor = Editor(terminal, Document(loaded), options.skip_bad_lines)
            editor.view.message = note or WELCOME
            afterwards.callback(lambda: complain(editor.document.rescue()))
            edit_and_play(editor, ending, options.seed)
            afterwards.pop_all()
            interrupted = editor.interrupted
    if interrupted:
        sys.exit()  # Ctrl-C leaves the program, and not just the board.


def edit_and_play(editor: Editor, ending: Ending | None, seed: int | None) -> None:
    """Go on from a game, if there was one, until the user quits."""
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
