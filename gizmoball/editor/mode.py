"""The loop of the full-screen editor, and the table of what each key does."""

from collections.abc import Callable
from functools import partial

from ..board import FRICTION, GRAVITY
from ..errors import BoardError
from ..keyboard import CTRL_C, CTRL_D, CTRL_R, CTRL_S, PASTE
from ..keys import BACKSPACE, DELETE
from ..terminal import EDITING
from . import placing, view, wiring
from .desk import CancelledError, Desk

# A tool asks what it needs to know, issues ordinary commands, and returns its reply.
Tool = Callable[[Desk], list[str]]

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


def edit(desk: Desk) -> None:
    """Edit until the user quits or wants to play."""
    desk.terminal.wanted = EDITING
    tools = tool_table()
    while not desk.typed.finished:
        key = desk.next_key()
        text = "x" if key.number in (BACKSPACE, DELETE) else key.text
        if text == CTRL_R:
            return
        if key.way == PASTE:
            use(desk, partial(type_command, start=key.text))
        elif not desk.steer(key) and text in tools:
            use(desk, tools[text])


def tool_table() -> dict[str, Tool]:
    """Return the tool for each key."""
    gizmos = view.palette().items()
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
        "u": lambda desk: desk.typed.obey("undo") or ["Undone."],
        "y": lambda desk: desk.typed.obey("redo") or ["Redone."],
        "o": lambda desk: desk.typed.open(desk.ask_text("Open which file?")),
        "a": save_as,
        ":": type_command,
        "?": lambda desk: HELP,
        **dict.fromkeys(["s", CTRL_S], save),
        **dict.fromkeys(["q", CTRL_C, CTRL_D], leave),
    }


def use(desk: Desk, tool: Tool) -> None:
    """Use a tool, and show what came of it."""
    try:
        reply = tool(desk)
    except BoardError as error:
        reply = f"Not done: {error}".split("\n")
    except CancelledError:
        reply = ["Cancelled."]
    desk.tell(reply)


def save(desk: Desk) -> list[str]:
    """Save, asking for a name if there is none yet."""
    return desk.typed.save("") if desk.document.path else save_as(desk)


def save_as(desk: Desk) -> list[str]:
    """Save under a new name."""
    usual = desk.document.path or "board.txt"
    return desk.typed.save(desk.ask_value("Save as", str(usual)))


def type_command(desk: Desk, start: str = "") -> list[str]:
    """Obey a typed line, or several that were pasted, going on past a bad one."""
    text = desk.ask_text('Type a command, such as "Square s 3 4" or "help":', start)
    lines, replies = text.splitlines(), []
    for number, line in enumerate(lines, start=1):
        try:
            replies += desk.typed.obey(line)
        except BoardError as error:
            place = f"Line {number} not done" if len(lines) > 1 else "Not done"
            replies += f"{place}: {error}".split("\n")
    return replies or ["Done." if lines else ""]


def leave(desk: Desk) -> list[str]:
    """Quit, asking first if there is unsaved work."""
    return desk.typed.obey("quit")
