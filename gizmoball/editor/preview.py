"""The path preview: where the balls will go, drawn as dots a little at a time."""

from functools import cached_property
from time import monotonic

from gizmoball.board.board import Board
from gizmoball.game.simulation import Simulation
from gizmoball.render.canvas import Canvas
from gizmoball.render.scene import Scene

SECONDS = 5  # Of play.
MOST_WORK = 0.01  # Seconds of real time to work for, before checking for a key.
HERE, ELSEWHERE = (".", "bold"), (",", "dim")  # By the platform that the ball is on.


class Preview:
    """A simulation in which each held ball is launched once, and no key is pressed."""

    def __init__(self, board: Board) -> None:
        """Do no work yet: even setting up a simulation can be slow."""
        self.board = board
        self.finished = False  # True once the whole path is drawn.

    @cached_property
    def simulation(self) -> Simulation:
        """The simulation, in which each gizmo that starts with a ball has fired it."""
        simulation = Simulation(self.board)
        for name in dict.fromkeys(ball.held_by for ball in simulation.balls):
            if name:
                simulation.nudge(name)
        return simulation

    def draw_more(self, canvas: Canvas, scene: Scene) -> None:
        """Play on for a moment, leaving dots where the canvas is blank or faint."""
        deadline = monotonic() + MOST_WORK
        while not self.finished and monotonic() < deadline:
            self.simulation.step()
            self.finished = self.simulation.time >= SECONDS
            for ball in self.simulation.balls:
                dot = HERE if ball.platform in scene.platforms else ELSEWHERE
                scene.overlay(canvas, scene.spot(ball.x, ball.y), *dot)
