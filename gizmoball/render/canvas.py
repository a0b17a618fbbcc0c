"""The Canvas: a rectangle of styled characters, to draw on and then to show."""

# A character and its style: any of a colour, "bold", "dim", "reverse", "underline".
StyledChar = tuple[str, str]
BLANK: StyledChar = (" ", "")


class Canvas:
    """Rows of styled characters. What is written off the edge is dropped."""

    def __init__(self, width: int, height: int) -> None:
        """Start blank."""
        self.width, self.height = width, height
        self.rows = [[BLANK] * width for _ in range(height)]

    def write(self, column: int, row: int, text: str, style: str = "") -> None:
        r"""Write text, with "?" for anything that is not plain ASCII.

        Names come from other people's files, and may be wide or hold control codes.

        >>> canvas = Canvas(6, 1)
        >>> canvas.write(1, 0, "a\x1b[2J")
        >>> canvas.lines()
        [' a?[2J']
        """
        if 0 <= row < self.height:
            for x, character in enumerate(text, start=column):
                if 0 <= x < self.width:
                    plain = character if " " <= character <= "~" else "?"
                    self.rows[row][x] = plain, style

    def write_lines(self, column: int, row: int, lines: list[tuple[str, str]]) -> None:
        """Write lines of (text, style), each under the last."""
        for y, (text, style) in enumerate(lines, start=row):
            self.write(column, y, text, style)

    def restyle(self, column: int, row: int, style: str) -> None:
        """Add to the style of one character."""
        if 0 <= row < self.height and 0 <= column < self.width:
            character, old = self.rows[row][column]
            self.rows[row][column] = character, f"{old} {style}"

    def paste(self, other: "Canvas") -> None:
        """Copy a canvas that is no wider than this one onto its top left corner."""
        for mine, theirs in zip(self.rows, other.rows, strict=False):
            mine[: other.width] = theirs

    def copy(self) -> "Canvas":
        """Return a canvas that starts the same."""
        copy = Canvas(self.width, self.height)
        copy.paste(self)
        return copy

    def lines(self) -> list[str]:
        """Return the text of each row, without its styles or its trailing spaces."""
        return ["".join([char for char, _ in row]).rstrip() for row in self.rows]
