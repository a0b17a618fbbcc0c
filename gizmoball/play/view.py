"""The field in play mode: from above, one platform, or several side by side."""

from collections import deque

from gizmoball.board.board import Board
from gizmoball.board.items import FIELD, Platform
from gizmoball.physics.ball import Ball
from gizmoball.render.canvas import Canvas
from gizmoball.render.scene import Mark, Scene, best_scale, picture_size
from gizmoball.simulation import Simulation
from gizmoball.terminal.screen import NEEDED_COLUMNS, NEEDED_ROWS

ABOVE, BESIDE, FOLLOW = "from above", "side by side", "following the ball"
PANEL_WIDTH = 32  # At least, with the gap before it.
WIDE = 100  # Columns. From here up, platforms may go side by side.
TRAIL_SPEED = 12.0
TRAIL_STEPS = 8
AWARD_SECONDS = 0.8

Page = dict[str, tuple[int, int]]  # Where each platform's picture goes.


def lay_out(
    platforms: list[Platform], scale: int, width: int, height: int
) -> list[Page]:
    """Stack the platforms' pictures in columns, on as many pages as they need."""
    pages: list[Page] = [{}]
    left = right = top = 0
    for platform in platforms:
        across, down = picture_size(platform, scale)
        if top + down > height or left + across > width:
            left, top = right + 1, 0
        if left + across > width:
            pages.append({})
            left = right = 0
        pages[-1][platform.name] = left, top
        right, top = max(right, left + across), top + down
    return pages


class View:
    """What the player has chosen to look at, fitted to the terminal."""

    def __init__(self, board: Board) -> None:
        """Start at the smallest size, until `fit` is told the real one."""
        self.board = board
        self.platforms = sorted(board.platforms, key=lambda each: -each.level)
        self.size = 0, 0
        self.chosen: str | Platform | None = None
        self.followed = 0  # A ball, by its place in the file.
        self.trail: deque[list[Mark]] = deque(maxlen=TRAIL_STEPS)
        self.fit(NEEDED_COLUMNS, NEEDED_ROWS)

    def fit(self, columns: int, rows: int) -> None:
        """Work out the scale and the views that a terminal has room for."""
        if self.size == (columns, rows):
            return
        self.size = columns, rows
        width, height = columns - PANEL_WIDTH, rows - 1
        self.scale = self.page_scale = best_scale(width, height)
        self.scenes: dict[object, Scene] = {}
        self.pages = lay_out(self.board.platforms, self.scale, width, height)
        while len(self.pages) > 1 and self.page_scale > 1:
            self.page_scale -= 1
            self.pages = lay_out(self.board.platforms, self.page_scale, width, height)
        self.choices: list[str | Platform] = [ABOVE]
        if len(self.platforms) > 1:
            self.choices += [FOLLOW, *self.platforms]
        if columns >= WIDE and len(self.pages) < len(self.platforms):
            self.choices.insert(0 if len(self.pages) == 1 else 1, BESIDE)

    @property
    def current(self) -> str | Platform:
        """The view that is chosen, or the best one if there is no room for that."""
        return self.chosen if self.chosen in self.choices else self.choices[0]

    def next(self) -> None:
        """Change to the next view."""
        place = self.choices.index(self.current) + 1
        self.chosen = self.choices[place % len(self.choices)]

    def watch(self, game: Simulation) -> None:
        """Note where the fast balls are, before a step."""
        fast = [ball for ball in game.balls if ball.speed > TRAIL_SPEED]
        self.trail.append([(ball.platform, ball.x, ball.y) for ball in fast])

    def ball(self, game: Simulation) -> Ball | None:
        """Return the ball to follow: the same one, until it stops and another moves."""
        for turn in range(len(game.balls)):
            place = (self.followed + turn) % len(game.balls)
            if game.balls[place].speed:
                self.followed = place
                break
        return game.balls[self.followed] if game.balls else None

    def platform(self, game: Simulation) -> Platform:
        """Return the platform that is chosen, or else that the followed ball is on."""
        if isinstance(self.current, Platform):
            return self.current
        ball = self.ball(game)
        return self.board.platform(ball.platform) if ball else FIELD

    def draw(self, canvas: Canvas, game: Simulation) -> int:
        """Draw the view, and return the first column that is left for the panel."""
        trail = [mark for marks in self.trail for mark in marks]
        awards = [
            a for a in game.scoreboard.awards if game.time < a.time + AWARD_SECONDS
        ]
        name = self.platform(game).name
        if self.current == BESIDE:
            places = next(page for page in self.pages if name in page)
        else:
            places = {"" if self.current == ABOVE else name: (0, 0)}
        edge = 0
        for name, (column, row) in places.items():
            picture = self.scene(name).in_play(game, trail, awards)
            canvas.paste(picture, column, row)
            edge = max(edge, column + picture.width)
        if self.current == BESIDE and len(self.pages) > 1:
            edge = canvas.width - PANEL_WIDTH  # Or the panel would jump about.
        return edge + 2

    def scene(self, name: str) -> Scene:
        """Return the scene of one platform, or of all for "". Each is made once."""
        key = name, self.current == BESIDE
        if key not in self.scenes:
            platforms = [self.board.platform(name)] if name else self.board.platforms
            if self.current == BESIDE:
                scene = Scene(self.board, platforms, self.page_scale, platforms[0])
            else:
                scene = Scene(self.board, platforms, self.scale)
            self.scenes[key] = scene
        return self.scenes[key]
