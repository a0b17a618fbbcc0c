"""Take over the terminal, and switch between playing a board and editing it."""

from argparse import Namespace

from gizmoball.boardfile.problems import BoardFile
from gizmoball.editor.document import Document
from gizmoball.editor.loop import edit, quit_board, quit_program
from gizmoball.editor.tools import Editor
from gizmoball.errors import BoardError
from gizmoball.play.loop import play
from gizmoball.play.state import KEEP_BALLS, QUIT
from gizmoball.terminal.decode import CTRL_C
from gizmoball.terminal.screen import Terminal
from gizmoball.terminal.stdio import complain

WELCOME = "New here? Press ? for a tutorial. Arrows or clicks move the cursor."


def use_full_screen(file: BoardFile, options: Namespace, playing: bool) -> None:
    """Alternate playing and editing a board, until the user quits.

    If an error or a signal ends the editing, unsaved work is written to a new file.
    """
    note = "".join(file.reports[-1:])  # The full screen hides what was printed.
    editor = Editor(Terminal(), Document(file), options.skip_bad_lines)
    editor.view.message = note or WELCOME
    try:
        with editor.terminal:
            if playing:
                play_board(editor, options.seed, note)
            while edit(editor):
                try:
                    play_board(editor, options.seed)
                except BoardError as error:  # A step had too many collisions.
                    editor.ask.tell([f"The game stopped: {error}"])
    finally:
        if not editor.commands.finished:
            complain(editor.document.rescue())


def play_board(editor: Editor, seed: int | None, note: str = "") -> None:
    """Play the editor's board, and then do what the player chose on leaving it."""
    terminal, document = editor.terminal, editor.document
    try:
        state = play(terminal, document.board, document.title, seed, note)
    except KeyboardInterrupt:
        terminal.skip_past(CTRL_C)  # Any keys before it were meant for the game.
        editor.use(quit_program)  # Both ways to quit ask first, if work is unsaved.
        return
    if state.way_out == KEEP_BALLS:  # To edit, with the balls where they are now.
        editor.use(lambda _: document.keep_balls(state.match.simulation))
    elif state.way_out == QUIT:
        editor.use(quit_board)
