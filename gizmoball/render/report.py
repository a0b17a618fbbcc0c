"""Put a board or a game into words: what `show`, `check` and `run` print."""

from collections import Counter

from gizmoball.board import events
from gizmoball.board.board import FRICTION, GRAVITY, Board
from gizmoball.board.events import Event
from gizmoball.board.items import KeyMove, Platform
from gizmoball.board.keycodes import key_name
from gizmoball.board.kinds import KINDS, Kicker, Target
from gizmoball.errors import plural
from gizmoball.render.scene import BALL_COVERED, BALL_HIGH, BALL_LOW, Scene
from gizmoball.simulation import Simulation

MOST_LISTED = 10
SENTENCES = {
    events.HIT: "{ball} hits {gizmo}",
    events.CATCH: "{gizmo} catches {ball}",
    events.LAUNCH: "{gizmo} launches {ball}",
    events.ARRIVAL: "{ball} arrives at {gizmo}",
    events.BANK: "{gizmo} clears its bank",
    events.KEY: "{cause}",
    events.ACTION: "{cause} sets off {gizmo}",
}


def contents(board: Board) -> str:
    """Say in one line what a board holds."""
    return ", ".join(
        [
            plural(len(board.gizmos), "gizmo"),
            plural(len(board.balls), "ball"),
            plural(len(board.platforms), "platform"),
            plural(len(board.links), "connection"),
        ]
    )


def key_roles(board: Board) -> dict[int, str]:
    """Return what each of a board's keys does, by key number."""
    roles: dict[int, dict[str, None]] = {}
    gizmos = {gizmo.name: gizmo for gizmo in board.gizmos}
    for source, target in board.links:
        if isinstance(source, KeyMove) and target in gizmos:
            roles.setdefault(source.key, {})[gizmos[target].role] = None
    return {
        key: ", ".join(filter(None, each)) or "nothing" for key, each in roles.items()
    }


def portrait(board: Board) -> list[str]:
    """Return the view from above, each platform by itself, and the legend."""
    platforms = board.platforms
    lines = Scene(board, platforms, 1).at_rest().lines()
    if len(platforms) > 1:
        lines.insert(0, "From above")
        for platform in platforms:
            alone = Scene(board, [platform], 1, frame=platform)
            lines += ["", heading(platform), *alone.at_rest().lines()]
    return [*lines, "", *legend(board)]


def heading(platform: Platform) -> str:
    """Say where a platform is."""
    size = f"{platform.width} by {platform.height} at {platform.x} {platform.y}"
    return f"Platform {platform.label}: level {platform.level}, {size}"


def legend(board: Board) -> list[str]:
    """Explain the characters in a board's picture, and list its keys and settings."""
    counts = Counter(Kicker.__name__ if g.kick else g.kind for g in board.gizmos)
    lines = [
        f"{kind.glyph}   {kind.__name__} ({counts[kind.__name__]:,})"
        for kind in KINDS.values()
        if kind.__name__ in counts
    ]
    if any(gizmo.drains for gizmo in board.gizmos):
        lines += ["vv   Absorber that is a drain"]
    if any(gizmo.kick and gizmo.glyph != "()" for gizmo in board.gizmos):
        lines += ["!!   Kicker that is a square, or !/ a triangle"]
    banks = Counter(gizmo.bank for gizmo in board.gizmos if gizmo.bank)
    lines += [
        f"{bank[0] * 2}   Target of bank {bank} ({n:,})" for bank, n in banks.items()
    ]
    lines += [
        f"{BALL_HIGH} {BALL_LOW}  Ball ({len(board.balls):,}), high or low in its row"
    ]
    if len(board.platforms) > 1:
        lines += [f"{BALL_COVERED}    Ball under a higher platform"]
    lines += [f"Key {key_name(key)}: {role}" for key, role in key_roles(board).items()]
    (gravity,), (mu, mu2) = board.settings[GRAVITY][0], board.settings[FRICTION][0]
    return [*lines, f"Gravity {gravity:g}, friction {mu:g} {mu2:g}"]


def summary(game: Simulation) -> list[str]:
    """Say how a game stands: its score, its busiest gizmos and its first few balls."""
    hits = +Counter(game.scoreboard.hits)
    lines = [f"Score {game.scoreboard.score:,} from {plural(hits.total(), 'hit')}"]
    if hits:
        busiest = ", ".join(f"{name} {n:,}" for name, n in hits.most_common(5))
        lines += [f"Most hit: {busiest}"]
    for ball in game.balls[:MOST_LISTED]:
        sign = game.board.platform(ball.platform).sign
        platform = f" on {sign}" if sign else ""
        doing = f"held by {ball.held_by}" if ball.held_by else f"{ball.speed:.2f} L/s"
        lines += [f"Ball {ball.name} at {ball.x:.2f} {ball.y:.2f}{platform}, {doing}"]
    if len(game.balls) > MOST_LISTED:
        lines += [f"and {plural(len(game.balls) - MOST_LISTED, 'more ball')}"]
    return lines


def as_data(game: Simulation) -> dict[str, object]:
    """Return how a game stands, for `run --json`. Scripts rely on these names."""
    balls = [
        {
            "name": ball.name,
            "platform": game.board.platform(ball.platform).sign or None,
            "x": ball.x,
            "y": ball.y,
            "vx": ball.vx,
            "vy": ball.vy,
            "held_by": ball.held_by,
        }
        for ball in game.balls
    ]
    return {
        "time": game.time,
        "balls": balls,
        "flippers": {name: float(bar.angle) for name, bar in game.bars.items()},
        "hits": game.scoreboard.hits,
        "score": game.scoreboard.score,
        "multiplier": game.scoreboard.multiplier,
        "down": [name for name in game.saved if is_down(game, name)],
    }


def is_down(game: Simulation, name: str) -> bool:
    """Return True if a gizmo is a target that has dropped."""
    gizmo = game.gizmos.get(name)
    return isinstance(gizmo, Target) and gizmo.down


def in_words(event: Event) -> str:
    """Say what has happened.

    >>> in_words(Event(0.5, "action", gizmo="f", cause=KeyMove(32, "down")))
    'key space down sets off f'
    """
    cause = event.cause if isinstance(event.cause, str) else event.cause.described
    return SENTENCES[event.kind].format(ball=event.ball, gizmo=event.gizmo, cause=cause)


def event_data(event: Event) -> dict[str, object]:
    """Return an event, for `run --events --json`. Scripts rely on these names."""
    cause = event.cause
    if isinstance(cause, KeyMove):
        if event.kind == events.KEY:
            return {"time": event.time, "event": event.kind, **cause._asdict()}
        cause = f"key {cause.key} {cause.way}"  # No gizmo's name has a space.
    names = {"gizmo": event.gizmo, "ball": event.ball, "cause": cause}
    return {"time": event.time, "event": event.kind} | {
        k: v for k, v in names.items() if v
    }
