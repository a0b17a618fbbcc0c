"""What the player should aim for now, worked out from the board."""

from gizmoball.board.gizmos import Gizmo
from gizmoball.board.keycodes import key_name
from gizmoball.board.kinds import Target, Transporter
from gizmoball.board.placement import gizmos_near
from gizmoball.play.match import Match
from gizmoball.scoreboard import HIGHEST_MULTIPLIER
from gizmoball.simulation import Simulation


def aim(match: Match, typed_as: dict[int, int]) -> str:
    """Return the best advice there is. typed_as gives the key to press for each."""
    game, balls = match.game, match.in_play()
    if not typed_as:  # There is nothing to aim with.
        return ""
    if not balls:
        holders = [ball.place.gizmo for ball in game.balls]
        keys = [key for name in dict.fromkeys(holders) for key in game.keys_for(name)]
        return f"Press {key_name(typed_as[keys[0]])} to launch" if keys else ""
    near = game.board.contents(balls[0].platform)
    gizmos = [game.gizmos.get(g.name, g) for g in near if isinstance(g, Gizmo)]
    return open_door(game, gizmos) or best_bank(game, gizmos) or best_hit(game, gizmos)


def open_door(game: Simulation, gizmos: list[Gizmo]) -> str:
    """Point to a way to another platform, if a target that guarded it is down."""
    for door in [each for each in gizmos if isinstance(each, Transporter)]:
        round_it = gizmos_near(game.board, door.platform, *door.centre, far=1)
        guards = [game.gizmo(each.name) for each in round_it]
        if any(isinstance(guard, Target) and guard.down for guard in guards):
            for way_out in door.exits(game):
                if way_out.platform != door.platform:
                    place = game.board.platform(way_out.platform).label
                    return f"Shoot the {door.glyph} to reach {place}"
    return ""


def best_bank(game: Simulation, gizmos: list[Gizmo]) -> str:
    """Point to the bank that is nearest to being cleared."""
    banks = {gizmo.bank: game.bank(gizmo) for gizmo in gizmos if gizmo.bank}
    left = {
        name: sum(isinstance(each, Target) and not each.down for each in bank)
        for name, bank in banks.items()
    }
    name = min(filter(left.get, left), key=left.__getitem__, default="")
    if not name:
        return ""
    count = (
        f"all {left[name]}" if left[name] == len(banks[name]) else f"{left[name]} more"
    )
    return f"Drop {count} of {name}{prize(game, banks[name])}"


def prize(game: Simulation, bank: list[Gizmo]) -> str:
    """Say what clearing a bank would win."""
    if any(game.held(each) for target in bank for each in game.linked(target)):
        return " for multiball"
    multiplier = game.scoreboard.multiplier
    return f" for x{multiplier + 1}" if multiplier < HIGHEST_MULTIPLIER else ""


def best_hit(game: Simulation, gizmos: list[Gizmo]) -> str:
    """Point to the gizmo that pays best."""
    best = max(gizmos, key=lambda gizmo: gizmo.points, default=None)
    if best is None or best.points <= 0:
        return ""
    points = best.points * game.scoreboard.multiplier
    return f"Hit {best.glyph} {best.name} for {points:,}"
