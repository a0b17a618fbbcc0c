"""The Canvas: a rectangle of styled characters, to draw on and then to show."""

from functools import lru_cache

# A character and its style: any of a colour, "bold", "dim", "reverse", "underline".
# looks.py adds some more words for the field.
StyledChar = tuple[str, str]
BLANK: StyledChar = (" ", "")


@lru_cache(maxsize=1024)  # Most of a frame's text was in the last frame too.
def styled(text: str, style: str) -> tuple[StyledChar, ...]:
    r"""Return text as styled characters, with "?" for any that is not plain ASCII.

    Names come from other people's files, and may be wide or hold control codes.

    >>> styled("a\x1b", "red")
    (('a', 'red'), ('?', 'red'))
    """
    return tuple((char if " " <= char <= "~" else "?", style) for char in text)


class Canvas:
    """Rows of styled characters. What is written off the edge is dropped."""

    def __init__(self, width: int, height: int) -> None:
        """Start blank."""
        self.width, self.height = width, height
        self.rows = [[BLANK] * width for _ in range(height)]

    def write(self, column: int, row: int, text: str, style: str = "") -> None:
        """Write as much of some text as fits, if it starts on the canvas."""
        if 0 <= row < self.height and 0 <= column < self.width:
            visible = styled(text[: self.width - column], style)
            self.rows[row][column : column + len(visible)] = visible

    def write_lines(self, column: int, row: int, lines: list[tuple[str, str]]) -> None:
        """Write lines of (text, style), each under the last."""
        for y, (text, style) in enumerate(lines, start=row):
            self.write(column, y, text, style)

    def restyle(self, column: int, row: int, style: str) -> None:
        """Add to the style of one character."""
        if 0 <= row < self.height and 0 <= column < self.width:
            character, old = self.rows[row][column]
            self.rows[row][column] = character, f"{old} {style}"

    def paste(self, other: "Canvas", column: int = 0, row: int = 0) -> None:
        """Copy as much of another canvas as fits onto this one, from a corner."""
        for mine, theirs in zip(self.rows[row:], other.rows, strict=False):
            mine[column : column + other.width] = theirs
            del mine[self.width :]

    def copy(self) -> "Canvas":
        """Return a canvas that starts the same."""
        copy = Canvas(self.width, 0)
        copy.height, copy.rows = self.height, [row.copy() for row in self.rows]
        return copy

    def lines(self) -> list[str]:
        """Return the text of each row, without its styles or its trailing spaces."""
        return ["".join([char for char, _ in row]).rstrip() for row in self.rows]
