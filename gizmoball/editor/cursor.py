"""The editor's cursor: its cell and platform, what it has marked, and what is there."""

from gizmoball.board.board import cell_of
from gizmoball.board.items import FIELD, Box, Item, Platform
from gizmoball.board.keycodes import DOWN, LEFT, RIGHT, TAB, UP
from gizmoball.editor.document import Document
from gizmoball.terminal.decode import Key

ARROWS = {LEFT: (-1, 0), UP: (0, -1), RIGHT: (1, 0), DOWN: (0, 1)}


class Cursor:
    """A cell, a platform, and which of the items in that cell is selected."""

    def __init__(self, document: Document) -> None:
        """Start in the middle of the default platform."""
        self.document = document
        self.x, self.y = FIELD.width // 2, FIELD.height // 2
        # The platform's serial number, which survives a rename. 0 is the default one.
        self.platform_serial = 0
        self.selected = 0  # An index into `items()`. The n key adds 1, and it wraps.
        # While a rectangle is marked, the cursor is one corner and this is the other.
        self.anchor: tuple[int, int] | None = None

    @property
    def platform(self) -> Platform:
        """The platform being edited. While that does not exist, the default one."""
        board = self.document.board
        found = (p for p in board.platforms if board.serial(p) == self.platform_serial)
        return next(found, FIELD)

    @property
    def cell(self) -> tuple[int, int]:
        """The cursor's x and y."""
        return self.x, self.y

    def box(self) -> Box:
        """Return the marked rectangle or, if there is none, the cursor's cell."""
        x, y = self.anchor or self.cell
        left, top = min(x, self.x), min(y, self.y)
        width, height = abs(x - self.x) + 1, abs(y - self.y) + 1
        return Box(name="", x=left, y=top, width=width, height=height)

    def marked(self) -> list[Item]:
        """Return the gizmos that `box` touches, and the balls in it or in them."""
        board, cells = self.document.board, set(self.box().cells())
        found = sorted(board.contents(self.platform.name), key=board.serial)
        for item in found:
            if isinstance(item, Box) and not cells.isdisjoint(item.cells()):
                cells.update(item.cells())
        return [item for item in found if cell_of(item) in cells]

    def items(self) -> list[Item]:
        """Return the balls in the cursor's cell, then its gizmo, then the platform."""
        board, platform = self.document.board, self.platform
        found = board.balls_at(platform.name, self.x, self.y)
        gizmo = board.gizmo_at(platform.name, self.x, self.y)
        return [*found, gizmo, platform] if gizmo else [*found, platform]

    @property
    def item(self) -> Item:
        """The selected item, which the keys act on."""
        items = self.items()
        return items[self.selected % len(items)]

    def go(self, x: int, y: int, within: Box = FIELD) -> None:
        """Move to a cell, or to the nearest one that is within a box."""
        self.x = max(within.x, min(x, within.x + within.width - 1))
        self.y = max(within.y, min(y, within.y + within.height - 1))
        self.selected = 0

    def return_to(self, earlier: "Cursor") -> None:
        """Go back to how a copy of this cursor is."""
        self.x, self.y, self.anchor = earlier.x, earlier.y, earlier.anchor
        self.platform_serial, self.selected = earlier.platform_serial, earlier.selected

    def enter(self, platform: Platform) -> None:
        """Switch to a platform, and move onto it."""
        self.platform_serial = self.document.board.serial(platform)
        self.go(self.x, self.y, within=platform)

    def next_platform(self, step: int = 1) -> None:
        """Enter the next platform or, if step is -1, the one before."""
        platforms = self.document.board.platforms
        self.enter(platforms[(platforms.index(self.platform) + step) % len(platforms)])

    def handle_key(self, key: Key) -> None:
        """Act on an arrow, Tab, Shift-Tab or n, and ignore any other key."""
        if key.number in ARROWS:
            right, down = ARROWS[key.number]
            self.go(self.x + right, self.y + down)
        elif key.number == TAB:
            self.next_platform(-1 if key.backwards else 1)
        elif key.text.lower() == "n":
            self.selected += 1
