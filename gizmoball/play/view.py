"""The field in play mode: following the ball, from above, or one platform alone."""

from collections import deque

from gizmoball.board.board import Board
from gizmoball.board.items import FIELD, Platform
from gizmoball.board.wiring import key_roles
from gizmoball.game.simulation import Simulation
from gizmoball.physics.ball import Ball
from gizmoball.render.canvas import Canvas
from gizmoball.render.legend import Legend, legend_lines
from gizmoball.render.scene import PlatformPoint, Scene, best_scale
from gizmoball.terminal.screen import NEEDED_COLUMNS, NEEDED_ROWS

FOLLOW, ABOVE = "following the ball", "from above"
PANEL_WIDTH = 32  # At least, with the gap before it.
TRAIL_SPEED = 12.0  # A ball that is faster than this, in L/s, leaves a trail of dots.
TRAIL_STEPS = 8  # The trail shows where it was in so many steps.
AWARD_SECONDS = 0.8  # How long points stay written beside the gizmo that scored them.


def followed_ball(simulation: Simulation) -> Ball | None:
    """Return the ball that the view follows, or None if the board has none.

    Choose among the moving balls, or else the free ones, or else take the first ball.
    Of several, take the one whose platform has the highest level.
    """
    free = [ball for ball in simulation.balls if not ball.held_by]
    balls = [ball for ball in free if ball.speed] or free or simulation.balls[:1]
    return max(
        balls, key=lambda b: simulation.board.platform(b.platform).level, default=None
    )


def followed_platform(simulation: Simulation) -> Platform:
    """Return the platform that the followed ball is on."""
    ball = followed_ball(simulation)
    return simulation.board.platform(ball.platform) if ball else FIELD


class PlayView:
    """What the player has chosen to look at, fitted to the terminal."""

    def __init__(self, board: Board) -> None:
        """Start at the smallest size, until `fit` is told the real one.

        A board with no keys is for watching, so it opens on the view from above.
        """
        self.board = board
        self.choices: list[str | Platform] = [FOLLOW]  # The views on offer.
        if len(board.platforms) > 1:
            self.choices += [ABOVE, *sorted(board.platforms, key=lambda p: -p.level)]
        is_watched = ABOVE in self.choices and not key_roles(board)
        self.current: str | Platform = ABOVE if is_watched else FOLLOW
        self.trail: deque[list[PlatformPoint]] = deque(maxlen=TRAIL_STEPS)
        self.size = 0, 0
        self.fit(NEEDED_COLUMNS, NEEDED_ROWS)

    def fit(self, columns: int, rows: int) -> None:
        """Choose the largest scale that a terminal of this size has room for."""
        if self.size != (columns, rows):
            self.size = columns, rows
            self.scale = best_scale(columns - PANEL_WIDTH, rows - 1)
            # Each scene that has been needed, and its legend, by its platforms' names.
            self.scenes: dict[tuple[str, ...], tuple[Scene, Legend]] = {}

    def turn(self, step: int) -> None:
        """Change to the next view for a step of 1, or to the previous one for -1."""
        index = self.choices.index(self.current) + step
        self.current = self.choices[index % len(self.choices)]

    def extend_trail(self, simulation: Simulation) -> None:
        """Note where the fast balls are, before a step."""
        fast = [ball for ball in simulation.balls if ball.speed > TRAIL_SPEED]
        self.trail.append([(ball.platform, ball.x, ball.y) for ball in fast])

    def shown(self, simulation: Simulation) -> list[Platform]:
        """Return the platforms to draw. Under a followed one, draw the default too."""
        if isinstance(self.current, Platform):
            return [self.current]
        if self.current == ABOVE:
            return self.board.platforms
        platform = followed_platform(simulation)
        return [FIELD, platform] if platform.level > FIELD.level else [platform]

    def draw(self, simulation: Simulation) -> tuple[Canvas, Legend]:
        """Return a picture of the game, and its legend."""
        platforms = self.shown(simulation)
        names = tuple(platform.name for platform in platforms)
        if names not in self.scenes:
            scene = Scene(self.board, platforms, self.scale)
            scene.outline(self.board.platforms)
            self.scenes[names] = scene, legend_lines(scene)
        scene, legend = self.scenes[names]
        trail = [point for points in self.trail for point in points]
        oldest = simulation.time - AWARD_SECONDS
        awards = [
            award for award in simulation.scoreboard.awards if award.time > oldest
        ]
        return scene.game_picture(simulation, trail, awards), legend
