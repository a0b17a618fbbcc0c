"""The loop of the full-screen editor, and the table of what each key does."""

from functools import partial

from gizmoball.board.board import FRICTION, GRAVITY
from gizmoball.board.keycodes import BACKSPACE, DELETE
from gizmoball.editor import panel, placing, wiring
from gizmoball.editor.tools import Editor, Tool
from gizmoball.errors import BoardError
from gizmoball.simulation import Simulation
from gizmoball.terminal.decode import CTRL_C, CTRL_D, CTRL_R, CTRL_S, PASTE
from gizmoball.terminal.screen import EDITING

WELCOME = (
    "Move with the arrows or the mouse, and press a digit to place a gizmo or b for "
    "a ball. New here? Press ? for a two-level table, step by step."
)
HELP = """\
A two-level table, step by step

 1. Flippers  Near the bottom press 4, then r three times to lay it flat, then
              k, z and Enter. Four cells to the right: 5, r, then k, m, Enter.
 2. Launcher  In the bottom-left corner press 6, go to the bottom-right corner,
              and Enter. Then k, space, Enter. For a drain: e, DRAIN=yes.
 3. Ball      Press b in the launcher, and Enter twice. In the top-right corner
              press 3 and r, so that a triangle turns the ball into the table.
 4. Upstairs  Press p at one corner of a new platform, go to the opposite
              corner, and Enter three times. Tab goes between the platforms.
 5. Way up    Place a transporter (7) on each platform. On one, press c, then
              Tab, go to the other, and Enter. Do the same for the way down.
 6. Try it    Ctrl-R plays, and Ctrl-R comes back. Then s saves.

The keys act on the thing under the cursor. On an empty cell that is the
platform: m moves it, z sizes it, e sets its level, c connects its walls.

m, then Tab  move a thing to another platform
n            select the next thing in this cell, such as under a ball
i            list all of a thing's connections; its partners are underlined
:            type any board command; ":help" lists them
Esc          cancel a question""".splitlines()


def edit(editor: Editor) -> bool:
    """Edit until the user wants to play (True) or quits (False)."""
    editor.terminal.wanted = EDITING
    tools = tool_table()
    while not editor.commands.finished:
        key = editor.ask.next_key()
        text = "x" if key.number in (BACKSPACE, DELETE) else key.text
        if text == CTRL_R:
            return True
        if key.way == PASTE:
            editor.use(partial(type_command, start=key.text))
        elif not editor.cursor.steer(key) and text in tools:
            editor.use(tools[text])
    return False


def tool_table() -> dict[str, Tool]:
    """Return the tool for each key."""
    gizmos = panel.palette().items()
    return {
        **{digit: partial(placing.add_gizmo, kind) for digit, kind in gizmos},
        "b": placing.add_ball,
        "p": placing.add_platform,
        "m": placing.move,
        "r": placing.rotate,
        "x": placing.delete,
        "z": placing.resize,
        "e": placing.set_properties,
        "g": partial(placing.set_force, GRAVITY, "Gravity", "in L/s/s"),
        "f": partial(placing.set_force, FRICTION, "Friction", "as mu and mu2"),
        "k": wiring.bind,
        "c": wiring.connect,
        "d": wiring.disconnect,
        "i": wiring.inspect,
        "u": lambda editor: editor.commands.obey("undo") or ["Undone."],
        "y": lambda editor: editor.commands.obey("redo") or ["Redone."],
        "o": lambda editor: editor.commands.open(editor.ask.text("Open which file?")),
        "a": save_as,
        ":": type_command,
        "?": lambda editor: HELP,
        **dict.fromkeys(["s", CTRL_S], save),
        **dict.fromkeys(["q", CTRL_C, CTRL_D], leave),
    }


def save(editor: Editor) -> list[str]:
    """Save, asking for a name if there is none yet."""
    return editor.commands.save("") if editor.document.path else save_as(editor)


def save_as(editor: Editor) -> list[str]:
    """Save under a new name."""
    usual = editor.document.path or "board.txt"
    return editor.commands.save(editor.ask.value("Save as", str(usual)))


def type_command(editor: Editor, start: str = "") -> list[str]:
    """Obey a typed line, or several that were pasted, going on past a bad one."""
    text = editor.ask.text('Type a command, such as "Square s 3 4" or "help":', start)
    lines, replies = text.splitlines(), []
    for number, line in enumerate(lines, start=1):
        try:
            replies += editor.commands.obey(line)
        except BoardError as error:
            place = f"Line {number} not done" if len(lines) > 1 else "Not done"
            replies += f"{place}: {error}".split("\n")
    return replies or ["Done." if lines else ""]


def leave(editor: Editor) -> list[str]:
    """Quit, asking first if there is unsaved work."""
    return editor.commands.obey("quit")


def keep_balls(game: Simulation, editor: Editor) -> list[str]:
    """Put a game's balls into its board, and say so."""
    editor.document.keep_balls(game)
    return ["The balls now start where they were. Press s to save, or u to undo."]
