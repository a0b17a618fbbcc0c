"""Two kinds of gizmo to copy and change. See writing-a-gizmo.md.

python3 -m gizmoball --gizmos docs/my_gizmos.py docs/my_board.txt
"""

from gizmoball.kit import Ball, Game, Gizmo, kind, number_from


@kind
class Booster(Gizmo):
    """A block that throws the ball upwards, as fast as its SPEED property says."""

    glyph = "^^"
    usual_points = 99
    property_rules = {"SPEED": number_from(1, 200, "a speed")}

    def hit(self, game: Game, ball: Ball) -> None:
        """Throw the ball, at 30 L/s if there is no SPEED."""
        ball.vy = -float(self.valid_property("SPEED") or 30)


@kind
class Lift(Gizmo):
    """Holds a ball for a second, and then sends it to a gizmo that it is linked to."""

    glyph = "LL"
    usual_colour = "cyan"

    def catches(self, game: Game, ball: Ball) -> bool:
        """Catch the ball, if there is somewhere to send it."""
        return len(game.linked(self)) > 0

    def catch(self, game: Game, ball: Ball) -> None:
        """Hold the ball, and set a timer."""
        game.hold(ball, self, self.centre)
        game.after(1, self.deliver, game)

    def deliver(self, game: Game) -> None:
        """Send on the ball that has waited longest, with a push to the left."""
        ball = game.held(self)[0]
        game.send(ball, game.linked(self)[0])
        ball.vx = -4
