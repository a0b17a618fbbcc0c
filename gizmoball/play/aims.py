"""What the player should aim for now, worked out from the board."""

from gizmoball.board.gizmos import Gizmo
from gizmoball.board.keycodes import key_name
from gizmoball.board.kinds import Target, Transporter
from gizmoball.board.placement import gizmos_near
from gizmoball.play.match import Match
from gizmoball.render.report import is_down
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
    return (
        guarded_door(game, gizmos) or best_bank(game, gizmos) or best_hit(game, gizmos)
    )


def guarded_door(game: Simulation, gizmos: list[Gizmo]) -> str:
    """Point to a way to another platform that has targets in front of it."""
    advice = ""
    for door in [each for each in gizmos if isinstance(each, Transporter)]:
        beyond = [
            out.platform for out in door.exits(game) if out.platform != door.platform
        ]
        for guard in gizmos_near(game.board, door.platform, *door.centre, far=1):
            if beyond and isinstance(guard := game.gizmo(guard.name), Target):
                goal = f"to reach {game.board.platform(beyond[0]).label}"
                if guard.down:
                    return f"Shoot the {door.glyph} {goal}"
                advice = f"Break through {guard.bank or guard.glyph} {goal}"
    return advice


def best_bank(game: Simulation, gizmos: list[Gizmo]) -> str:
    """Point to a bank that frees a ball, or else the one nearest to being cleared."""
    multiplier = game.scoreboard.multiplier
    raises = f" for x{multiplier + 1}" if multiplier < HIGHEST_MULTIPLIER else ""
    options = []
    for name, member in {gizmo.bank: gizmo for gizmo in gizmos if gizmo.bank}.items():
        bank = game.bank(member)
        left = sum(isinstance(each, Target) and not each.down for each in bank)
        frees = any(game.held(each) for target in bank for each in game.linked(target))
        count = f"all {left}" if left == len(bank) else f"{left} more"
        advice = f"Drop {count} of {name}{' for multiball' if frees else raises}"
        options += [(not frees, left, advice)] if left else []
    return min(options)[-1] if options else ""


def best_hit(game: Simulation, gizmos: list[Gizmo]) -> str:
    """Point to the gizmo that pays best."""
    standing = [g for g in gizmos if not is_down(game, g.name)]
    best = max(standing, key=lambda gizmo: gizmo.points, default=None)
    if best is None or best.points <= 0:
        return ""
    points = best.points * game.scoreboard.multiplier
    return f"Hit {best.glyph} {best.name} for {points:,}"
