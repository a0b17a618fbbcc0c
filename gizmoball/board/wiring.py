"""What sets off what on a board: its connections, its banks and its keys."""

from gizmoball.board.board import Board
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import KeyMove


class Wiring:
    """A board, with tables of gizmos' names for a game to look things up in."""

    def __init__(self, board: Board) -> None:
        """Index the connections and the banks."""
        self.board = board
        # For each source of a link, the names of the gizmos that it sets off.
        self.sets_off: dict[str | KeyMove, list[str]] = {}
        for source, target in board.links:
            if isinstance(board.find(target), Gizmo):  # Walls have no action.
                self.sets_off.setdefault(source, []).append(target)
        self.banks: dict[str, list[str]] = {}  # The names of each bank's members.
        for gizmo in board.gizmos:
            if gizmo.bank:
                self.banks.setdefault(gizmo.bank, []).append(gizmo.name)

    def __deepcopy__(self, _: object) -> "Wiring":
        """Let all copies of a game share this, since play never changes a board."""
        return self


def keys_for(board: Board, name: str) -> list[int]:
    """Return the key of each link to a gizmo. One linked both ways is there twice."""
    sources = [link.source for link in board.links_of(name)]
    return [source.key for source in sources if isinstance(source, KeyMove)]


def key_roles(board: Board) -> dict[int, str]:
    """Return what each of a board's keys does, such as {32: "launch, flash"}."""
    roles: dict[int, dict[str, None]] = {}
    for source, target in board.links:
        gizmo = board.find(target)
        if isinstance(source, KeyMove) and isinstance(gizmo, Gizmo):
            roles.setdefault(source.key, {})[gizmo.role] = None
    return {
        key: ", ".join(filter(None, each)) or "nothing" for key, each in roles.items()
    }
