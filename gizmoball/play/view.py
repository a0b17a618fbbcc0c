"""The field in play mode: all its floors, or one platform alone."""

from collections import deque

from gizmoball.board.board import Board
from gizmoball.board.items import FIELD, Platform
from gizmoball.board.wiring import key_roles
from gizmoball.game.simulation import Simulation
from gizmoball.physics.ball import Ball
from gizmoball.play.match import Match
from gizmoball.render.canvas import Canvas
from gizmoball.render.legend import laid_out, legend
from gizmoball.render.looks import PlatformPoint
from gizmoball.render.scene import Scene, best_scale
from gizmoball.terminal.screen import NEEDED_COLUMNS, NEEDED_ROWS

PANEL_WIDTH, PANEL_GAP = 32, 2  # The width is at least this, with the gap before it.
TRAIL_SPEED = 12.0  # A ball that is faster than this, in L/s, leaves a trail of dots.
TRAIL_STEPS = 8  # The trail shows where it was in so many steps.
AWARD_SECONDS = 0.8  # How long points stay written beside the gizmo that scored them.


def followed_ball(simulation: Simulation) -> Ball | None:
    """Return the ball that the panel speaks of, or None if the board has none.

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
        """Start at the smallest size, until `fit` is told the real one."""
        self.board, self.platforms = board, board.platforms
        self.choices: list[Platform | None] = [None]  # None is the view of all floors.
        if len(self.platforms) > 1:
            self.choices += sorted(self.platforms, key=lambda p: -p.level)
        self.current: Platform | None = None
        self.is_watched = not key_roles(board)
        self.trail: deque[list[PlatformPoint]] = deque(maxlen=TRAIL_STEPS)
        self.drawn: object = None  # What `scene` and `legend` were made for.
        self.fit(NEEDED_COLUMNS, NEEDED_ROWS)

    def fit(self, columns: int, rows: int) -> None:
        """Choose the largest scale that a terminal of this size has room for."""
        self.size = columns, rows
        self.scale = best_scale(columns - PANEL_WIDTH, rows - 1)

    def turn(self, step: int) -> None:
        """Change to the next view for a step of 1, or to the previous one for -1."""
        index = self.choices.index(self.current) + step
        self.current = self.choices[index % len(self.choices)]

    def extend_trail(self, simulation: Simulation) -> None:
        """Note where the fast balls are, before a step."""
        fast = [ball for ball in simulation.balls if ball.speed > TRAIL_SPEED]
        self.trail.append([(ball.platform, ball.x, ball.y) for ball in fast])

    def lit(self, match: Match) -> list[Platform]:
        """Return the platforms to light: the default one, and each with a ball in play.

        So the picture changes only when a floor gains its first ball or loses its last.
        A board with no keys is for watching, so all its floors are lit.
        """
        if self.current:
            return [self.current]
        if self.is_watched:
            return self.platforms
        # A ball that a drain has just fired is free, though not yet counted as in play.
        free = [ball for ball in match.simulation.balls if not ball.held_by]
        balls = free + match.in_play() or match.simulation.balls[:1]
        names = {FIELD.name, *(ball.platform for ball in balls)}
        return [platform for platform in self.platforms if platform.name in names]

    def draw(self, match: Match) -> tuple[Canvas, Canvas]:
        """Return a picture of the game, and its legend."""
        simulation, lit = match.simulation, self.lit(match)
        if self.drawn != (self.size, self.current, lit):
            self.drawn = self.size, self.current, lit
            unlit = [] if self.current else self.platforms
            self.scene = Scene(self.board, lit, self.scale, unlit=unlit)
            width = self.size[0] - self.scene.bare.width - PANEL_GAP
            self.legend = laid_out(legend(self.scene), self.scale, width)
        trail = [point for points in self.trail for point in points]
        oldest = simulation.time - AWARD_SECONDS
        awards = [
            award for award in simulation.scoreboard.awards if award.time > oldest
        ]
        return self.scene.game_picture(simulation, trail, awards), self.legend
