"""Names: what one means when a file uses it twice, and how to find an unused one."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container

from gizmoball.board.board import Board


class Names:
    """The meaning of each name in a file, at the line that is being read.

    If a file makes two items called `s`, the second is named `s_2` on the board, and
    from then on `s` in the file means `s_2`.
    """

    def __init__(self, board: Board, in_file: Container[str]) -> None:
        """Start with no name repeated. in_file has every name that the file creates."""
        self.board, self.in_file = board, in_file
        # These are keyed by the name in the file, with its case folded. The lists hold
        # the board's names for its repeats, oldest first, such as ["s_2", "s_3"].
        self.suffixed_items: defaultdict[str, list[str]] = defaultdict(list)
        self.suffixed_platforms: defaultdict[str, list[str]] = defaultdict(list)
        self.last_suffix: defaultdict[str, int] = defaultdict(lambda: 1)

    def meaning(self, name: str, platforms_only: bool = False) -> str:
        """Return the board's name for the newest item that the file gave this name.

        With platforms_only, newer gizmos and balls of that name are passed over.
        """
        suffixed = self.suffixed_platforms if platforms_only else self.suffixed_items
        newer = suffixed.get(name.casefold(), [])
        while newer and not self.board.find(newer[-1]):  # It was deleted, or refused.
            newer.pop()
        return newer[-1] if newer else name

    def for_new_item(self, name: str, is_platform: bool) -> str:
        """Return the board's name for a new item: with a suffix, if name is in use."""
        holder = self.board.find(self.meaning(name))
        if holder is None or holder.fixed:  # The board refuses a reserved name.
            return name
        key, unique = name.casefold(), name
        while unique.casefold() in self.in_file or self.board.find(unique):
            self.last_suffix[key] += 1
            unique = f"{name}_{self.last_suffix[key]}"
        self.suffixed_items[key].append(unique)
        if is_platform:
            self.suffixed_platforms[key].append(unique)
        return unique


def unused_name(board: Board, name: str) -> str:
    """Return a name if no item has it, or else a free one with a higher number.

    s gives s2, and s2 gives s3. If the numbers in use have gaps, it may not be the
    lowest that is free.
    """
    if not board.find(name):
        return name
    stem, digits = re.split("([0-9]{0,9})$", name, maxsplit=1)[:2]

    def is_free(number: int) -> bool:
        """Return True if no item is named with the stem and this number."""
        return not board.find(f"{stem}{number}")

    # Double the jump until a number is free, then use binary search. Counting up by
    # ones would get slower with every copy that is made.
    first, jump = int(digits or 1) + 1, 0
    while not is_free(first + jump):
        jump = 2 * jump + 1
    return f"{stem}{first + bisect_left(range(first, first + jump), True, key=is_free)}"
