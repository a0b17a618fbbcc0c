"""What the names in a file mean, when it uses one twice."""

from collections import defaultdict
from collections.abc import Container

from gizmoball.board.board import Board


class Names:
    """A name that is used again gets a suffix, and then means the newer item."""

    def __init__(self, board: Board, in_file: Container[str]) -> None:
        """Serve a board whose file creates these names, with their case folded."""
        self.board, self.in_file = board, in_file
        self.newer: defaultdict[str, list[str]] = defaultdict(list)
        self.suffixes: defaultdict[str, int] = defaultdict(lambda: 1)

    def meaning(self, name: str) -> str:
        """Return the name on the board of the newest item that a name was given to."""
        newer = self.newer.get(name.casefold(), [])
        while newer and not self.board.find(newer[-1]):
            newer.pop()
        return newer[-1] if newer else name

    def unique(self, name: str) -> str:
        """Return the name for a new item: its own, unless that is in use."""
        holder = self.board.find(self.meaning(name))
        if holder is None or holder.fixed:  # The board refuses a reserved name.
            return name
        key, unique = name.casefold(), name
        while unique.casefold() in self.in_file or self.board.find(unique):
            self.suffixes[key] += 1
            unique = f"{name}_{self.suffixes[key]}"
        self.newer[key].append(unique)
        return unique
