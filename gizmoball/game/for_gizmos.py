"""The `game` that a gizmo's methods are given: the `Game` of board/gizmos.py."""

from collections.abc import Callable
from itertools import chain
from math import dist, hypot
from random import Random

from gizmoball.board.board import FASTEST_START
from gizmoball.board.events import BANK, HIT, LAUNCH
from gizmoball.board.gizmos import Gizmo
from gizmoball.board.items import Platform
from gizmoball.board.kinds import Transporter, clear_bank_if_down
from gizmoball.board.slips import SlipError, check_timer, check_velocity
from gizmoball.game.live_balls import LiveBalls
from gizmoball.game.live_gizmos import LiveGizmos, Position
from gizmoball.game.schedule import Cause, Schedule
from gizmoball.physics.ball import HELD, WAITING, Ball
from gizmoball.physics.geometry import STEPS_PER_SECOND, Point


class GameForGizmos:
    """All that a gizmo may ask of a game. Names that start with _ are not for them."""

    def __init__(
        self, gizmos: LiveGizmos, balls: LiveBalls, schedule: Schedule, rng: Random
    ) -> None:
        """Work on the parts of one game."""
        self._gizmos, self._balls, self._schedule = gizmos, balls, schedule
        self._wiring, self._worlds, self._rng = gizmos.wiring, gizmos.worlds, rng

    def __setattr__(self, name: str, value: object) -> None:
        """Refuse a gizmo's `game.multiplier = 2`, which would do nothing."""
        if not name.startswith("_"):
            advice = "keep your own values on self, and change the game by its calls"
            raise SlipError(f"cannot assign to game.{name}; {advice}")
        super().__setattr__(name, value)

    @property
    def rng(self) -> Random:
        """The game's one source of luck."""
        return self._rng

    @property
    def cause(self) -> Cause:
        """What set off the action that is now running."""
        return self._schedule.cause

    @property
    def time(self) -> float:
        """The seconds played."""
        return self._schedule.steps / STEPS_PER_SECOND

    def after(self, seconds: float, method: Callable[..., None], *args: object) -> None:
        """Call a method in so many seconds, and no sooner than the next step."""
        check_timer(method, args)
        self._schedule.set_timer(round(seconds * STEPS_PER_SECOND), (method, args))

    # Triggers

    def trigger(self, name: str) -> None:
        """Fire a gizmo's trigger without a hit. It waits until this step ends."""
        name = self._checked_name(name, "game.trigger")
        if name not in self._gizmos.removed:
            self._schedule.triggers[name] += 1

    def count_hit(self, name: str, ball: Ball) -> None:
        """Score a hit on a gizmo or a platform's walls, and fire its trigger.

        That queues the actions of the gizmos that it is connected to. A gizmo whose
        `triggers` is False, such as a target, scores but fires nothing.
        """
        name = self._checked_name(name, "game.count_hit")
        self._balls.record(HIT, name, ball.name)
        fires = name in self._worlds or self._gizmos.named(name).triggers
        if fires and name not in self._gizmos.removed:
            self._schedule.queue_actions(name)

    def _checked_name(self, name: object, call: str) -> str:
        """Return a gizmo's or a platform's name as the board spells it.

        For anything else, raise SlipError about the call that was given it.
        """
        item = self._wiring.board.find(name) if isinstance(name, str) else None
        if not isinstance(item, Gizmo | Platform):
            raise SlipError(f"give {call} a gizmo's name, like self.name")
        return item.name

    def linked(self, gizmo: Gizmo) -> list[Gizmo]:
        """Return the gizmos that this one's trigger sets off."""
        return self._gizmos.remaining(self._wiring.sets_off.get(gizmo.name, []))

    def bank(self, gizmo: Gizmo) -> list[Gizmo]:
        """Return the gizmos in this one's bank, or it alone if it has none."""
        return self._gizmos.remaining(self._wiring.banks.get(gizmo.bank, [gizmo.name]))

    def clear_bank(self, last: Gizmo) -> None:
        """Record that a bank is cleared, now that its `last` target has dropped.

        Each gizmo that a remaining member is connected to then acts, just once.
        """
        self._balls.record(BANK, last.name, "")
        names = [each.name for gizmo in self.bank(last) for each in self.linked(gizmo)]
        self._schedule.actions += [(name, last.name) for name in dict.fromkeys(names)]

    # Gizmos

    def gizmos_near(self, gizmo: Gizmo, distance: float) -> list[Gizmo]:
        """Return the other gizmos on its platform and this near, in file order."""
        others = self._gizmos.on(gizmo.platform)
        near = [each for each in others if dist(each.centre, gizmo.centre) <= distance]
        near.sort(key=self._wiring.board.serial)
        return [self._gizmos.named(g.name) for g in near if g.name != gizmo.name]

    def move(self, gizmo: Gizmo, x: int, y: int) -> bool:
        """Move a gizmo and the balls it holds, or return False if it would not fit."""
        if x % 1 or y % 1:
            raise SlipError("give game.move whole numbers; round them")
        position = gizmo.platform, int(x), int(y)
        if fits := self._gizmos.fits(gizmo, position):
            self._move_with_balls(gizmo, position)
        return fits

    def transport(self, gizmo: Gizmo, transporter: Gizmo) -> bool:
        """Take a gizmo through a transporter that it touches, or else return False.

        The exit is chosen at random, from those that have room beside them.
        """
        is_gone = transporter.name in self._gizmos.removed
        if is_gone or not isinstance(transporter, Transporter):
            return False
        choices: list[Position] = []  # For each exit, the best position that fits.
        for way_out in transporter.exits(self):
            tries = positions_at_exit(gizmo, transporter, way_out)
            choices += [each for each in tries if self._gizmos.fits(gizmo, each)][:1]
        if choices:
            self._move_with_balls(gizmo, self.rng.choice(choices))
        return bool(choices)

    def _move_with_balls(self, gizmo: Gizmo, position: Position) -> None:
        """Put a gizmo at a position where it fits, with the balls kept in it."""
        platform, x, y = position
        for ball in self._balls.kept_in(gizmo):
            ball.platform = platform
            ball.x, ball.y = ball.x + x - gizmo.x, ball.y + y - gizmo.y
        self._gizmos.move(gizmo, position)

    def remove(self, gizmo: Gizmo) -> None:
        """Take a gizmo out of this game, and let go of the balls that it holds."""
        if not isinstance(gizmo, Gizmo):
            raise SlipError("give game.remove a gizmo, like self")
        if gizmo.name not in self._gizmos.removed:
            self._gizmos.remove(gizmo)
            self._balls.empty_removed(gizmo)
            # If it was the last target standing in its bank, the bank is now cleared.
            # Check that in the next step, as this one may yet remove the whole bank.
            self._schedule.set_timer(1, (clear_bank_if_down, (self, gizmo)))

    def swing(self, gizmo: Gizmo) -> None:
        """Send a flipper's bar to the other end of its swing."""
        if gizmo.name not in self._gizmos.removed:
            if gizmo.name not in self._worlds.bars:
                raise SlipError("give game.swing a flipper")
            self._worlds.bars[gizmo.name].reverse()
            self._worlds.activate(gizmo.platform)

    def is_clear(self, gizmo: Gizmo) -> bool:
        """Return True if no ball is passing through a gizmo."""
        balls = self._worlds[gizmo.platform].balls
        return not any(gizmo.name in ball.inside for ball in balls)

    # Balls

    def balls_near(self, gizmo: Gizmo, distance: float) -> list[Ball]:
        """Return the balls in play on its platform, this near to its centre.

        They are in file order. Each is woken, as the physics skips a sleeping ball,
        and would miss it if the gizmo then assigned to its vx or vy.
        """
        balls, centre = self._worlds[gizmo.platform].balls, gizmo.centre
        near = [ball for ball in balls if dist(centre, (ball.x, ball.y)) <= distance]
        near.sort(key=lambda b: self._wiring.board.serial(self._balls.start_of(b)))
        for ball in near:
            ball.wake()
        return near

    def push(self, ball: Ball, dvx: float, dvy: float) -> None:
        """Add to the velocity of a ball in play, up to the speed limit, and wake it."""
        check_velocity(dvx, dvy)
        if not ball.held_by:
            vx, vy = ball.vx + dvx, ball.vy + dvy
            shrink = max(1.0, hypot(vx, vy) / FASTEST_START)  # 1 within the limit.
            ball.vx, ball.vy = vx / shrink, vy / shrink
            ball.wake()

    def hold(self, ball: Ball, gizmo: Gizmo, point: Point) -> None:
        """Keep a caught ball still at a point in a gizmo."""
        if not isinstance(ball, Ball):
            raise SlipError("give game.hold a ball first, and then a gizmo and a point")
        self._balls.keep_in(ball, HELD, gizmo, point)
        ball.vx = ball.vy = 0.0
        if gizmo.name in self._gizmos.removed:
            self._balls.empty_removed(gizmo)

    def held(self, gizmo: Gizmo) -> list[Ball]:
        """Return the balls that a gizmo holds, in the order that it caught them."""
        return [b for b in self._balls.kept_in(gizmo) if b.place.state == HELD]

    def launch(self, ball: Ball, velocity: Point) -> bool:
        """Fire a held ball, or return False if something is in the way."""
        if not (isinstance(ball, Ball) and ball.held_by):
            raise SlipError("give game.launch a ball that is held; see game.held")
        check_velocity(*velocity)
        if launched := self._balls.let_out(ball, LAUNCH):
            ball.vx, ball.vy = velocity
        return launched

    def send(self, ball: Ball, way_out: Gizmo) -> None:
        """Make a caught ball come out at the centre of a gizmo, as this step ends.

        It keeps its velocity. If something is in the way, it waits there.
        """
        if not isinstance(ball, Ball):
            raise SlipError("give game.send a ball; for a gizmo, call game.transport")
        self._balls.keep_in(ball, WAITING, way_out, way_out.centre)


def positions_at_exit(gizmo: Gizmo, way_in: Gizmo, way_out: Gizmo) -> list[Position]:
    """Return where a gizmo may come out, the best first, or [] if it is not going in.

    The best is on the side opposite the one where it touches `way_in`, and the same
    distance along that side. Then come the rest of that side, and the other three.
    """
    here, exit_sides = (gizmo.platform, gizmo.x, gizmo.y), sides(gizmo, way_out)
    for number, side in enumerate(sides(gizmo, way_in)):
        if here in side and way_out is not gizmo:
            opposite, along = exit_sides.pop((number + 2) % 4), side.index(here)
            return [*opposite[along:], *opposite[:along], *chain(*exit_sides)]
    return []


def sides(gizmo: Gizmo, other: Gizmo) -> list[list[Position]]:
    """Return the positions where a gizmo touches another: left, top, right, bottom."""
    left, right = other.x - gizmo.width, other.x + other.width
    top, bottom = other.y - gizmo.height, other.y + other.height
    columns, rows = range(left + 1, right), range(top + 1, bottom)
    return [
        [(other.platform, left, y) for y in rows],
        [(other.platform, x, top) for x in columns],
        [(other.platform, right, y) for y in rows],
        [(other.platform, x, bottom) for x in columns],
    ]
