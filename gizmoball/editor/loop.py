"""The loop of the full-screen editor, and the tool that each key calls."""

import sys
from functools import partial
from typing import NoReturn

from gizmoball.board.keycodes import BACKSPACE, DELETE, ESCAPE
from gizmoball.editor import arranging, connecting, panel, placing, preview, starters
from gizmoball.editor.tools import Editor, Tool
from gizmoball.errors import BoardError
from gizmoball.terminal.decode import CTRL_C, CTRL_D, CTRL_R, CTRL_S, PASTE
from gizmoball.terminal.screen import EDITING

TYPE_A_COMMAND = 'Type a command, such as "Square s 3 4" or "help". Up recalls one.'


def edit(editor: Editor) -> bool:
    """Edit until the user wants to play (True) or quits (False)."""
    editor.terminal.wanted_modes = EDITING
    tools, cursor = tools_by_key(), editor.cursor
    while not editor.commands.finished:
        key = editor.ask.next_key()
        text = "x" if key.number in (BACKSPACE, DELETE) else key.text.lower()
        if key.kind == PASTE:
            editor.use(partial(type_command, start=key.text))
        elif text == CTRL_R:
            return True
        elif text in tools:
            editor.use(tools[text])
        elif text == " " or key.number == ESCAPE:
            is_marking = text == " " and not cursor.anchor
            cursor.anchor = cursor.cell if is_marking else None
            editor.view.message = "Arrows stretch the rectangle." if is_marking else ""
        else:
            cursor.handle_key(key)
    return False


def tools_by_key() -> dict[str, Tool]:
    """Return the tool for each key."""
    gizmos = panel.palette().items()
    return {
        **{key: partial(placing.add_gizmo, kind) for key, kind in gizmos},
        panel.OTHER_KINDS: placing.add_other_gizmo,
        "b": placing.add_ball,
        "p": placing.add_platform,
        "m": arranging.move,
        "r": placing.rotate,
        "x": arranging.delete,
        "z": placing.resize,
        "e": placing.set_values,
        "t": starters.lay_table,
        "f": starters.add_flippers,
        "w": arranging.copy,
        "h": arranging.mirror,
        "l": arranging.lay_row,
        "v": toggle_paths,
        "k": connecting.connect_key,
        "c": connecting.connect,
        "d": connecting.remove_connections,
        "i": connecting.list_details,
        "u": lambda editor: editor.commands.execute("undo"),
        "y": lambda editor: editor.commands.execute("redo"),
        "o": lambda editor: editor.commands.open(editor.ask.text("Open which file?")),
        "a": save_as,
        ":": type_command,
        "?": toggle_tutorial,
        **dict.fromkeys(["s", CTRL_S], save),
        **dict.fromkeys(["q", CTRL_D], quit_board),
        CTRL_C: quit_program,
    }


def toggle_paths(editor: Editor) -> list[str]:
    """Show the path preview, or hide it."""
    editor.view.show_paths = not editor.view.show_paths
    if not editor.view.show_paths:
        return ["The path is hidden."]
    return [f"Dots show the first {preview.SECONDS} s; commas are on other platforms."]


def toggle_tutorial(editor: Editor) -> list[str]:
    """Show the tutorial (the keys that build a sample table), or hide it again."""
    editor.view.show_tutorial = not editor.view.show_tutorial
    if not editor.view.show_tutorial:
        return ["Keys act on the thing under the cursor, or else on the platform."]
    return ["Type these on an empty board. Up*3 is 3 Ups. ? brings the keys back."]


def save(editor: Editor) -> list[str]:
    """Save, asking for a name if there is none yet."""
    return editor.commands.save("") if editor.document.path else save_as(editor)


def save_as(editor: Editor) -> list[str]:
    """Save under a new name."""
    usual = editor.document.path or "board.txt"
    question = "Save as FILE, FILE --base or FILE --standard"
    return editor.commands.save(editor.ask.value(question, str(usual)))


def type_command(editor: Editor, start: str = "") -> list[str]:
    """Run a typed line. If it is refused, leave it at the prompt to be mended."""
    question, text = TYPE_A_COMMAND, start
    while text := editor.ask.text(question, text, editor.typed):
        editor.typed = [old for old in editor.typed if old != text] + [text]
        if "\n" in text:
            return run_pasted(editor, text.split("\n"))
        try:
            return editor.commands.execute(text) or ["Done."]
        except BoardError as error:
            reasons = f"Not done: {error}".split("\n")
        editor.ask.tell(reasons)  # There are several for a file that cannot be opened.
        question = f"{reasons[-1]} (Esc cancels)"
    return []


def run_pasted(editor: Editor, lines: list[str]) -> list[str]:
    """Run several lines, and report and skip any bad ones."""
    replies = []
    for number, line in enumerate(lines, start=1):
        try:
            replies += editor.commands.execute(line)
        except BoardError as error:
            replies += f"Line {number} not done: {error}".split("\n")
        if editor.commands.finished:
            break
    return replies or ["Done."]


def quit_board(editor: Editor) -> list[str]:
    """Quit, asking first if there is unsaved work."""
    return editor.commands.quit()


def quit_program(editor: Editor) -> NoReturn:
    """Quit as `quit_board` does, but leave the whole program, with no menu after."""
    quit_board(editor)
    sys.exit()
