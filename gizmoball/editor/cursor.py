"""The editor's cursor: the cell and the platform that it is on, and what is there."""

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
        """Return the cursor's cell, as a 1 by 1 box."""
        return Box(name="", x=self.x, y=self.y)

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

    def next_platform(self) -> None:
        """Switch to the next platform, and move onto it."""
        platforms = self.document.board.platforms
        following = platforms[(platforms.index(self.platform) + 1) % len(platforms)]
        self.platform_serial = self.document.board.serial(following)
        self.go(self.x, self.y, within=following)

    def handle_key(self, key: Key) -> None:
        """Act on an arrow, Tab or n, and ignore any other key."""
        if key.number in ARROWS:
            right, down = ARROWS[key.number]
            self.go(self.x + right, self.y + down)
        elif key.number == TAB:
            self.next_platform()
        elif key.text.lower() == "n":
            self.selected += 1


def box_of(item: Item) -> Box:
    """Return the box that an item covers. For a ball, that is its centre's cell."""
    if isinstance(item, Box):
        return item
    x, y = cell_of(item)
    return Box(name=item.name, x=x, y=y, platform=item.platform)
