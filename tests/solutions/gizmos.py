"""Solutions to the exercises of docs/writing-a-gizmo.md. Keep them from students.

python3 -m gizmoball --gizmos tests/solutions/gizmos.py edit
"""

from math import hypot

from gizmoball.kit import ACTION, HIT, Ball, Game, Gizmo, Target, kind, number_from

STEP = 1 / 120  # The seconds from one tick to the next.


@kind
class Brick(Gizmo):
    """Shows how many hits it has left, and vanishes after three."""

    left = 3

    def hit(self, game: Game, ball: Ball) -> None:
        """Crumble a little."""
        self.left -= 1

    def blocks(self, game: Game, ball: Ball) -> bool:
        """Be solid until the third hit."""
        return self.left > 0

    def picture(self, scale: int) -> list[str]:
        """Return a block of its count, or nothing once it has gone."""
        return [str(self.left) * 2 * scale] * scale if self.left > 0 else []


@kind
class Gate(Gizmo):
    """Lets a ball up, but not down."""

    glyph = "/\\"

    def blocks(self, game: Game, ball: Ball) -> bool:
        """Be solid only to a ball that is above."""
        return ball.y < self.y


@kind
class Spinner(Gizmo):
    """Scores as a ball passes through."""

    glyph = "%%"

    def blocks(self, game: Game, ball: Ball) -> bool:
        """Let every ball through."""
        return False

    def enter(self, game: Game, ball: Ball) -> None:
        """Score."""
        game.count_hit(self.name, ball)


@kind
class Magnet(Gizmo):
    """Pulls the balls within 4L towards it. Its action turns it off, or on again."""

    glyph = "UU"
    reach = 4.0
    pull = 60.0  # An acceleration, in L/s/s.
    on = True

    def tick(self, game: Game) -> None:
        """Give each ball in reach one step's worth of pull."""
        if not self.on:
            return
        x, y = self.centre
        for ball in game.balls_near(self, self.reach):
            dx, dy = x - ball.x, y - ball.y
            scale = self.pull * STEP / hypot(dx, dy)
            game.push(ball, dx * scale, dy * scale)

    def act(self, game: Game) -> None:
        """Switch."""
        self.on = not self.on


@kind
class Counter(Gizmo):
    """Fires its trigger on every third action, and shows its count."""

    triggers = False  # A hit alone fires nothing.
    count = 0

    def act(self, game: Game) -> None:
        """Count one more."""
        self.count = (self.count + 1) % 3
        if self.count == 0:
            game.trigger(self.name)

    def picture(self, scale: int) -> list[str]:
        """Return a block of its count."""
        return [str(self.count) * 2 * scale] * scale


@kind
class Shuttle(Gizmo):
    """Moves a cell sideways twice a second, and turns back when it is blocked."""

    glyph = "<>"
    direction = 1
    moves_due = 0

    def tick(self, game: Game) -> None:
        """Move, if another half second has passed."""
        if int(game.time * 2) > self.moves_due:
            self.moves_due += 1
            if not game.move(self, self.x + self.direction, self.y):
                self.direction = -self.direction


@kind
class Rollover(Target):
    """A target that a ball drops by passing over it. BANK= puts it in a bank."""

    glyph = "::"

    def blocks(self, game: Game, ball: Ball) -> bool:
        """Let every ball through."""
        return False

    def enter(self, game: Game, ball: Ball) -> None:
        """Score and drop, as a target does when it is hit."""
        if not self.down:
            game.count_hit(self.name, ball)
            self.hit(game, ball)


@kind
class Rover(Gizmo):
    """Patrols to and fro, and rides any transporter that it runs into."""

    glyph = "&&"
    role = "turn rover"
    direction = 1
    moves_due = 0

    def tick(self, game: Game) -> None:
        """Go a cell further, if another half second has passed."""
        if int(game.time * 2) > self.moves_due:
            self.moves_due += 1
            if not self.advance(game):
                self.direction = -self.direction

    def advance(self, game: Game) -> bool:
        """Ride the transporter ahead, or else move. Return False if it is blocked."""
        ahead = self.x + self.direction, self.y
        for other in game.gizmos_near(self, 1):
            if (other.x, other.y) == ahead:
                return game.transport(self, other)
        return game.move(self, *ahead)

    def act(self, game: Game) -> None:
        """Turn round."""
        self.direction = -self.direction


@kind
class Bomb(Gizmo):
    """A second after it is hit, it removes itself and the gizmos within REACH=n."""

    glyph = "o~"
    role = "light fuse"
    triggers = False  # The explosion fires its trigger, and a hit does not.
    flashes = {HIT: "!!", ACTION: "!!"}
    property_rules = {"REACH": number_from(1, 9, "a distance")}

    def hit(self, game: Game, ball: Ball) -> None:
        """Light the fuse."""
        self.act(game)

    def act(self, game: Game) -> None:
        """Light the fuse. A removed gizmo's timers do nothing, so it goes off once."""
        game.after(1, self.explode, game)

    def explode(self, game: Game) -> None:
        """Fire its trigger, and then clear its neighbours."""
        reach = float(self.valid_property("REACH") or 1.5)
        game.trigger(self.name)
        for gizmo in [self, *game.gizmos_near(self, reach)]:
            game.remove(gizmo)
