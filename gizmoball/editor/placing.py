"""The editor's tools that add, move and change things."""

from dataclasses import replace
from itertools import count

from ..board import HIGHEST_LEVEL
from ..errors import BoardError, plural
from ..gizmos import Gizmo
from ..items import WALLS, BallStart, Box, Item, Platform
from ..words import spelled
from ..writer import item_line
from .desk import Desk
from .view import box_of


def add_gizmo(kind: type[Gizmo], desk: Desk) -> list[str]:
    """Add a gizmo at the cursor."""
    name = fresh_name(desk, kind.__name__)
    box = replace(desk.cell(), width=kind.size, height=kind.size)
    if kind.stretches:
        box = desk.ask_box("Choose the opposite corner")
    gizmo = kind(name=name, x=box.x, y=box.y, width=box.width, height=box.height)
    desk.turn = 0
    return desk.do(f"{item_line(gizmo)} {here(desk)}", say=f"Added {name}. {kind.hint}")


def add_ball(desk: Desk) -> list[str]:
    """Add a ball."""
    name = fresh_name(desk, "Ball")
    place = desk.ask_pair("Its centre, as x y", f"{desk.x + 0.5} {desk.y + 0.5}")
    velocity = desk.ask_pair("Its velocity, as vx vy", "0 0")
    return desk.do(f"Ball {name} {place} {velocity} {here(desk)}", say=f"Added {name}.")


def add_platform(desk: Desk) -> list[str]:
    """Add a platform, and start to edit it."""
    box = desk.ask_box("Choose the platform's opposite corner")
    name = desk.ask_value("Its name", fresh_name(desk, "Platform"))
    if len(name.split()) > 1:
        raise BoardError("a name is one word; join the words with _")
    above = min(desk.platform.level + 1, HIGHEST_LEVEL)
    level = desk.ask_value(f"Its level, from 0 to {HIGHEST_LEVEL}", str(above))
    line = f"Platform {name} {box.x} {box.y} {box.width} {box.height} {level}"
    hint = "Tab changes platform. A ball gets here by transporter."
    reply = desk.do(line, say=f"Now editing {name}. {hint}")
    desk.platform_name = name
    return reply


def move(desk: Desk) -> list[str]:
    """Move the chosen thing as far as the cursor then moves."""
    item, (x, y) = chosen(desk), desk.spot

    def moved() -> Item:
        """Return the thing where it would land, with no rounding error to save."""
        right, down = desk.x - x, desk.y - y
        return item.moved_to(round(item.x + right, 12), round(item.y + down, 12))

    desk.ask_cell(f"Move {item.name} to where", lambda: box_of(moved()))
    platform = "" if isinstance(item, Platform) else here(desk)
    line = f"Move {item.name} {moved().x} {moved().y} {platform}"
    return desk.do(line, say=f"Moved {item.name}.")


def rotate(desk: Desk) -> list[str]:
    """Turn the chosen thing."""
    name = chosen(desk).name
    return desk.do(f"Rotate {name}", say=f"Rotated {name}.")


def delete(desk: Desk) -> list[str]:
    """Remove the chosen thing. A platform takes so much with it that we ask."""
    item = chosen(desk)
    if isinstance(item, Platform):
        load = plural(len(desk.document.board.contents(item.name)), "thing")
        desk.insist(f"Delete {item} and the {load} on it?")
    return desk.do(f"Delete {item.name}", say=f"Deleted {item.name}; u undoes it.")


def resize(desk: Desk) -> list[str]:
    """Move the bottom-right corner of an absorber or a platform."""
    item = chosen(desk)
    if not (isinstance(item, Box) and item.stretches):
        raise BoardError(f"{item} has a fixed size; choose an absorber or a platform")

    def sized() -> Box:
        """Return the box from its corner to the cursor."""
        width, height = max(1, desk.x - item.x + 1), max(1, desk.y - item.y + 1)
        return replace(item, width=width, height=height)

    desk.go(item.x + item.width - 1, item.y + item.height - 1)
    desk.ask_cell("Choose the bottom-right corner", sized)
    line = f"resize {item.name} {sized().width} {sized().height}"
    return desk.do(line, say=f"Resized {item.name}.")


def set_properties(desk: Desk) -> list[str]:
    """Set a platform's level or a ball's numbers, and anything's properties."""
    item = chosen(desk)
    lines = [f"unset {item.name} {name}" for name in item.properties]
    if isinstance(item, Platform):
        lines += [f"level {item.name} {desk.ask_value('Level', str(item.level))}"]
    if isinstance(item, BallStart):
        x, y, vx, vy = map(spelled, item.numbers())
        centre = desk.ask_pair("Centre", f"{x} {y}")
        velocity = desk.ask_pair("Velocity", f"{vx} {vy}")
        lines += [f"Move {item.name} {centre}", f"velocity {item.name} {velocity}"]
    old = "".join(f"{name}={value} " for name, value in item.properties.items())
    question = "Properties, such as SCORE=100 COLOR=red DRAIN=yes (Ctrl-U clears):"
    if new := desk.ask_text(question, old):
        lines += [f"set {item.name} {new}"]
    return desk.do(*lines, say=f"Changed {item.name}.")


def set_force(which: str, verb: str, unit: str, desk: Desk) -> list[str]:
    """Set gravity or friction."""
    old = " ".join(map(spelled, desk.document.board.settings[which].numbers))
    new = desk.ask_value(f"{verb}, {unit}", old)
    return desk.do(f"{verb} {new}", say=f"{verb} is {new}.")


def chosen(desk: Desk) -> Item:
    """Return the thing under the cursor, if it is one that can be changed."""
    if desk.item.name == WALLS:
        raise BoardError("there is nothing here; put the cursor on something")
    return desk.item


def fresh_name(desk: Desk, stem: str) -> str:
    """Return a name that is not in use."""
    names = (f"{stem}{number}" for number in count(1))
    return next(name for name in names if not desk.document.board.find(name))


def here(desk: Desk) -> str:
    """Return the property that means the platform being edited."""
    return f"PLATFORM={desk.platform.name}"
