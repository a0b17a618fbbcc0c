"""One visit to the full screen, going back and forth between playing and editing."""

from argparse import Namespace
from functools import partial

from .console import complain
from .editor.document import Document
from .editor.tools import EditMode
from .play.mode import PlayMode, Way
from .shelf import blurb
from .simulation import Simulation
from .terminal import Terminal

BEST_SCORES: dict[str, int] = {}  # By board, until the program ends.


def play_and_edit(document: Document, options: Namespace, playing: bool) -> None:
    """Play and edit until the user quits. If anything else ends it, rescue the work."""
    editor = None
    try:
        with Terminal() as terminal:
            editor = EditMode(terminal, document, options.skip_bad_lines)
            while not editor.typed.finished:
                if playing:
                    play(terminal, editor, options.seed)
                editor.run()
                playing, document.note = True, ""
    finally:
        if not (editor and editor.typed.finished):
            complain(document.rescue())


def play(terminal: Terminal, editor: EditMode, seed: int | None) -> None:
    """Play the editor's board. Leaving goes through the editor, which may ask first."""
    document = editor.document
    mode = PlayMode(terminal, document.board, document.title, seed)
    mode.best = BEST_SCORES.get(document.title, 0)
    mode.footer = document.note or blurb(document.board)
    way = mode.run()
    BEST_SCORES[document.title] = mode.best
    if way == Way.KEEP_BALLS:
        editor.attempt(partial(keep_balls, document, mode.match.game))
    elif way == Way.QUIT:
        editor.attempt(partial(editor.typed.obey, "quit"))


def keep_balls(document: Document, game: Simulation) -> list[str]:
    """Put a game's balls into its board, and say so."""
    document.keep_balls(game)
    return ["The balls now start where they were. Press s to save, or u to undo."]
