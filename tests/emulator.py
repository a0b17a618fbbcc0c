"""The terminal emulator that turns a game's output into a screen of text."""

import pytest

pyte = pytest.importorskip("pyte", reason="the screen tests need: pip install pyte")


class Screen(pyte.Screen):
    """Pyte's screen, plus the three xterm commands that curses uses and it lacks."""

    @property
    def display(self):
        """The rows of text. Pyte's own version measures each character, and is slow."""
        rows = [self.buffer[y] for y in range(self.lines)]
        return ["".join([row[x].data for x in range(self.columns)]) for row in rows]

    def draw(self, data):
        self.last = data[-1]
        super().draw(data)

    def repeat(self, count=1, **_):
        self.draw(self.last * count)

    def scroll_up(self, count=1, **_):
        self.scroll(self.index, self.margins.bottom if self.margins else 999, count)

    def scroll_down(self, count=1, **_):
        self.scroll(self.reverse_index, self.margins.top if self.margins else 0, count)

    def scroll(self, move, edge, count):
        row, self.cursor.y = self.cursor.y, min(edge, self.lines - 1)
        for _ in range(count or 1):
            move()
        self.cursor.y = row


class Stream(pyte.ByteStream):
    csi = {**pyte.ByteStream.csi, "b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | {"repeat", "scroll_up", "scroll_down"}
