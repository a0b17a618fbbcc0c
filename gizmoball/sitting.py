"""One visit to the full screen, going back and forth between playing and editing."""

import sys
from argparse import Namespace
from functools import partial

from .console import complain
from .editor.desk import Desk
from .editor.document import Document
from .editor.mode import WELCOME, edit, leave, use
from .play.mode import KEEP, QUIT, PlayMode
from .shelf import blurb
from .simulation import Simulation
from .terminal import Terminal

BEST_SCORES: dict[str, int] = {}  # By board, until the program ends.


def play_and_edit(document: Document, options: Namespace, playing: bool) -> None:
    """Play and edit until the user quits. If anything else ends it, rescue the work."""
    desk = Desk(Terminal(), document, options.skip_bad_lines)
    desk.message = document.note or WELCOME
    try:
        with desk.terminal:
            while not desk.typed.finished:
                if playing:
                    play(desk, options.seed)
                edit(desk)
                playing, document.note = True, ""
    finally:
        if not desk.typed.finished:
            complain(document.rescue())
    if desk.terminal.interrupted:
        sys.exit()  # Ctrl-C leaves the program, and not just the board.


def play(desk: Desk, seed: int | None) -> None:
    """Play the editor's board. Leaving goes through the editor, which may ask first."""
    document = desk.document
    mode = PlayMode(desk.terminal, document.board, document.title, seed)
    mode.best = BEST_SCORES.get(document.title, 0)
    mode.footer = document.note or blurb(document.board)
    way = mode.run()
    BEST_SCORES[document.title] = mode.best
    if way == KEEP:
        use(desk, partial(keep_balls, mode.match.game))
    elif way == QUIT:
        use(desk, leave)


def keep_balls(game: Simulation, desk: Desk) -> list[str]:
    """Put a game's balls into its board, and say so."""
    desk.document.keep_balls(game)
    return ["The balls now start where they were. Press s to save, or u to undo."]
