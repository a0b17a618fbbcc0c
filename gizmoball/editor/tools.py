"""What each key of the editor does. A tool asks, and then issues ordinary commands."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count

from ..board import FRICTION, GRAVITY
from ..errors import BoardError, plural
from ..gizmos import Gizmo
from ..items import WALLS, BallStart, Box, Item, Link, Platform
from ..keyboard import CTRL_C, CTRL_D, CTRL_R, CTRL_S, Key
from ..keys import BACKSPACE, DELETE, key_name
from ..terminal import MOUSE, Terminal
from ..words import spelled
from ..writer import item_line, link_words
from . import view
from .desk import CancelledError, Desk
from .document import Document
from .typed import Interpreter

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


class EditMode:
    """The full-screen editor."""

    def __init__(self, terminal: Terminal, document: Document, skip: bool) -> None:
        """Lay out the tools. With skip, files are opened in spite of bad lines."""
        self.document = document
        self.desk = Desk(terminal, document)
        self.desk.message = document.note or WELCOME
        self.typed = Interpreter(document, self.desk.confirm, skip)
        self.tools: dict[str, Callable[[], list[str]]] = {
            **{key: partial(self.place, kind) for key, kind in view.palette().items()},
            **{"b": self.place_ball, "p": self.place_platform, "m": self.move},
            **{"r": self.rotate, "x": self.delete, "z": self.resize, "i": self.inspect},
            **{"k": self.bind, "c": self.connect, "d": self.disconnect},
            **{"e": self.properties, ":": self.command, "?": lambda: HELP},
            **{"s": self.save, CTRL_S: self.save, "a": self.save_as, "o": self.open},
            "g": partial(self.setting, GRAVITY, "Gravity, in L/s/s"),
            "f": partial(self.setting, FRICTION, "Friction, as mu and mu2"),
            "u": lambda: self.typed.obey("undo") or ["Undone."],
            "y": lambda: self.typed.obey("redo") or ["Redone."],
            **dict.fromkeys(["q", CTRL_C, CTRL_D], partial(self.typed.obey, "quit")),
        }

    def run(self) -> None:
        """Edit until the user quits or wants to play."""
        self.desk.terminal.wanted = MOUSE
        while not self.typed.finished:
            key = self.desk.next_key()
            if key.text == CTRL_R:
                return
            if not self.desk.steer(key):
                self.use(key)

    def use(self, key: Key) -> None:
        """Use the tool, if any, that a key stands for."""
        text = "x" if key.number in (BACKSPACE, DELETE) else key.text.lower()
        if text in self.tools:
            self.attempt(self.tools[text])

    def attempt(self, tool: Callable[[], list[str]]) -> None:
        """Use a tool, and show what came of it."""
        try:
            try:
                reply = tool()
            except BoardError as error:
                reply = f"Not done: {error}".split("\n")
            self.desk.tell(reply)
        except CancelledError:
            self.desk.message = "Cancelled."

    def do(self, *lines: str, say: str) -> list[str]:
        """Run commands as one change; return their warnings, or else what to say."""
        return self.typed.edit(*lines) or [say]

    # Adding

    def fresh_name(self, stem: str) -> str:
        """Return a name that is not in use."""
        names = (f"{stem}{number}" for number in count(1))
        return next(name for name in names if not self.document.board.find(name))

    def here(self) -> str:
        """Return the property that means the platform being edited."""
        return f"PLATFORM={self.desk.platform.name}"

    def place(self, kind: type[Gizmo]) -> list[str]:
        """Add a gizmo at the cursor."""
        desk, name = self.desk, self.fresh_name(kind.__name__)
        box = replace(desk.cell(), width=kind.size, height=kind.size)
        if kind.stretches:
            box = desk.ask_box("Choose the opposite corner", desk.x, desk.y)
        gizmo = kind(name=name, x=box.x, y=box.y, width=box.width, height=box.height)
        desk.turn = 0
        return self.do(
            f"{item_line(gizmo)} {self.here()}", say=f"Added {name}. {kind.hint}"
        )

    def place_ball(self) -> list[str]:
        """Add a ball."""
        desk, name = self.desk, self.fresh_name("Ball")
        place = desk.ask_value("Its centre, as x y", f"{desk.x + 0.5} {desk.y + 0.5}")
        velocity = desk.ask_value("Its velocity, as vx vy", "0 0")
        return self.do(
            f"Ball {name} {place} {velocity} {self.here()}", say=f"Added {name}."
        )

    def place_platform(self) -> list[str]:
        """Add a platform, and start to edit it."""
        desk = self.desk
        box = desk.ask_box("Choose the platform's opposite corner", desk.x, desk.y)
        name = desk.ask_value("Its name", self.fresh_name("Platform"))
        if len(name.split()) > 1:
            raise BoardError("a name is one word; join the words with _")
        above = min(desk.platform.level + 1, 100)
        level = desk.ask_value("Its level, from 0 to 100", str(above))
        line = f"Platform {name} {box.x} {box.y} {box.width} {box.height} {level}"
        reply = self.do(
            line,
            say=f"Now editing {name}. Tab changes platform; 7 is a transporter.",
        )
        desk.platform_name = name
        return reply

    # Changing

    def chosen(self) -> Item:
        """Return the thing under the cursor, if it is one that can be changed."""
        if self.desk.item.name == WALLS:
            raise BoardError("there is nothing here; put the cursor on something")
        return self.desk.item

    def move(self) -> list[str]:
        """Move the chosen thing as far as the cursor then moves."""
        desk, item = self.desk, self.chosen()
        x, y = desk.spot

        def moved() -> Item:
            """Return the thing where it would land."""
            return item.moved_to(item.x + (desk.x - x), item.y + (desk.y - y))

        tab = "" if isinstance(item, Platform) else " (Tab changes platform)"
        desk.ask_cell(f"Move {item.name}{tab}", lambda: view.box_of(moved()))
        line = f"Move {item.name} {moved().x} {moved().y} {self.here() if tab else ''}"
        return self.do(line, say=f"Moved {item.name}.")

    def rotate(self) -> list[str]:
        """Turn the chosen thing."""
        name = self.chosen().name
        return self.do(f"Rotate {name}", say=f"Rotated {name}.")

    def delete(self) -> list[str]:
        """Remove the chosen thing. A platform takes so much with it that we ask."""
        item = self.chosen()
        if isinstance(item, Platform):
            load = plural(len(self.document.board.contents(item.name)), "thing")
            self.desk.confirm(f"Delete {item} and the {load} on it?")
        return self.do(f"Delete {item.name}", say=f"Deleted {item.name}; u undoes it.")

    def resize(self) -> list[str]:
        """Move the bottom-right corner of an absorber or a platform."""
        desk, item = self.desk, self.chosen()
        if not isinstance(item, Box) or (
            isinstance(item, Gizmo) and not item.stretches
        ):
            raise BoardError(
                f"{item} has a fixed size; choose an absorber or a platform"
            )

        def sized() -> Box:
            """Return the box from its corner to the cursor."""
            width, height = max(1, desk.x - item.x + 1), max(1, desk.y - item.y + 1)
            return replace(item, width=width, height=height)

        desk.go(item.x + item.width - 1, item.y + item.height - 1)
        desk.ask_cell("Choose the bottom-right corner", sized)
        line = f"resize {item.name} {sized().width} {sized().height}"
        return self.do(line, say=f"Resized {item.name}.")

    def properties(self) -> list[str]:
        """Set a platform's level or a ball's numbers, and anything's properties."""
        desk, item, lines = self.desk, self.chosen(), []
        if isinstance(item, Platform):
            lines += [f"level {item.name} {desk.ask_value('Level', str(item.level))}"]
        if isinstance(item, BallStart):
            x, y, vx, vy = map(spelled, item.numbers())
            lines += [f"Move {item.name} {desk.ask_value('Centre', f'{x} {y}')}"]
            lines += [
                f"velocity {item.name} {desk.ask_value('Velocity', f'{vx} {vy}')}"
            ]
        old = " ".join(f"{name}={value}" for name, value in item.properties.items())
        question = "Properties, such as SCORE=100 COLOR=red DRAIN=yes (Ctrl-U clears):"
        if new := desk.ask_text(question, old and old + " "):
            lines += [f"set {item.name} {new}"]
        dropped = [f"unset {item.name} {name}" for name in item.properties]
        return self.do(*dropped, *lines, say=f"Changed {item.name}.")

    def setting(self, which: str, question: str) -> list[str]:
        """Set gravity or friction."""
        old = " ".join(map(spelled, self.document.board.settings[which].numbers))
        verb, new = which[1:].title(), self.desk.ask_value(question, old)
        return self.do(f"{verb} {new}", say=f"{verb} is {new}.")

    # Wiring

    def gizmo(self) -> Gizmo:
        """Return the gizmo in the cursor's cell, even if a ball is on it."""
        for item in self.desk.items():
            if isinstance(item, Gizmo):
                return item
        raise BoardError("there is no gizmo here; put the cursor on one")

    def wired(self) -> Item:
        """Return the gizmo under the cursor, or the platform to stand for its walls."""
        items = [self.desk.item, *self.desk.items()]
        return next(item for item in items if not isinstance(item, BallStart))

    def connect(self) -> list[str]:
        """Make this gizmo, or these walls, set off a gizmo that the user picks."""
        source = self.wired()
        name = view.label(self.document.board, source.name, source.platform)
        self.desk.ask_cell(f"Pick what {name} will trigger (Tab changes platform)")
        while not any(isinstance(item, Gizmo) for item in self.desk.items()):
            self.desk.ask_cell(f"No gizmo is there. Pick one for {name} to trigger")
        target = self.gizmo().name
        return self.do(
            f"Connect {source.name} {target}", say=f"A hit on {name} triggers {target}."
        )

    def bind(self) -> list[str]:
        """Make the next key that is pressed set off this gizmo."""
        desk, gizmo = self.desk, self.gizmo()
        desk.message = f"Press the key for {gizmo.name}. Esc cancels."
        while (key := desk.answer_key().number) < 0:
            desk.message = "A board cannot use that one. Press another key, or Esc."
        choices = "bdu" if not gizmo.picture(1) else "dub"  # A bar must swing back.
        names = {"b": "both", "d": "down", "u": "up"}
        question = f"Act on {key_name(key)}: d down, u up, or b both?"
        way = names[
            desk.ask_key(f"{question} (Enter for {names[choices[0]]})", choices)
        ]
        ways = ["down", "up"] if way == "both" else [way]
        lines = [f"KeyConnect key {key} {each} {gizmo.name}" for each in ways]
        return self.do(
            *lines, say=f"Key {key_name(key)} works {gizmo.name}. Ctrl-R plays."
        )

    def disconnect(self) -> list[str]:
        """Remove one of a thing's connections, or all of them."""
        item = self.wired()
        links = self.document.board.links_of(item.name)
        if not links:
            raise BoardError(f"{item} has no connections")
        if len(links) > 1:
            links = self.pick_links(links)
        lines = [" ".join(["disconnect", *link_words(link)[1:]]) for link in links]
        return self.do(*lines, say=f"Removed {plural(len(links), 'connection')}.")

    def pick_links(self, links: list[Link]) -> list[Link]:
        """Ask which of several connections to remove, one at a time."""
        board, here = self.document.board, self.desk.platform.name
        picked: list[Link] = []
        for place, link in enumerate(links):
            ends = " -> ".join(view.label(board, end, here) for end in link)
            question = f"{place + 1} of {len(links)}: remove {ends}?"
            answer = self.desk.ask_key(
                f"{question} (y/n, a for all, q for no more)", "nyaq"
            )
            if answer in "aq":
                return picked + links[place:] * (answer == "a")
            picked += [link] * (answer == "y")
        return picked

    def inspect(self) -> list[str]:
        """Return everything about the thing under the cursor."""
        desk = self.desk
        return view.details(self.document.board, desk.item, desk.platform.name, 78)

    # Files and typing

    def save(self) -> list[str]:
        """Save, asking for a name if there is none yet."""
        return self.typed.save("") if self.document.path else self.save_as()

    def save_as(self) -> list[str]:
        """Save under a new name."""
        return self.typed.save(
            self.desk.ask_value("Save as", str(self.document.path or "board.txt"))
        )

    def open(self) -> list[str]:
        """Open another board."""
        return self.typed.open(self.desk.ask_text("Open which file?"))

    def command(self) -> list[str]:
        """Obey a typed line."""
        line = self.desk.ask_text('Type a command, such as "Square s 3 4" or "help":')
        return self.typed.obey(line) or ["Done." if line else ""]
