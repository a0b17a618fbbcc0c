"""Put a board or a game into words: what `show`, `check` and `run` print."""

from collections import Counter

from gizmoball.board import events
from gizmoball.board.board import FRICTION, GRAVITY, Board
from gizmoball.board.events import Event
from gizmoball.board.items import KeyMove, Platform
from gizmoball.board.keycodes import key_name
from gizmoball.board.kinds import Target
from gizmoball.board.wiring import key_roles
from gizmoball.errors import plural
from gizmoball.game.simulation import Simulation
from gizmoball.render.legend import legend
from gizmoball.render.scene import Scene

MOST_LISTED = 10
SENTENCES = {
    events.HIT: "{ball} hits {gizmo}",
    events.CATCH: "{gizmo} catches {ball}",
    events.LAUNCH: "{gizmo} launches {ball}",
    events.ARRIVAL: "{ball} arrives at {gizmo}",
    events.BANK: "{gizmo} clears its bank",
    events.KEY: "{cause}",
    events.ACTION: "{cause} sets off {gizmo}",
    events.LOST: "{gizmo} ends a life",
}


def contents(board: Board) -> str:
    """Say in one line what a board holds."""
    gizmos, balls = plural(len(board.gizmos), "gizmo"), plural(len(board.balls), "ball")
    platforms = plural(len(board.platforms), "platform")
    return f"{gizmos}, {balls}, {platforms}, {plural(len(board.links), 'connection')}"


def portrait(board: Board) -> list[str]:
    """Return what `show` prints: the whole board, each platform, and the legend."""
    platforms = board.platforms
    whole = Scene(board, platforms, 1)
    lines = whole.board_picture().lines()
    if len(platforms) > 1:
        lines.insert(0, "From above")
        for platform in platforms:
            alone = Scene(board, [platform], 1, platform, whole.signs)
            lines += ["", heading(platform), *alone.board_picture().lines()]
    return [*lines, "", *explanation(whole)]


def heading(platform: Platform) -> str:
    """Return a platform's name, level, size and position, in one line."""
    size = f"{platform.width} by {platform.height} at {platform.x} {platform.y}"
    return f"Platform {platform.label}: level {platform.level}, {size}"


def explanation(scene: Scene) -> list[str]:
    """Explain the characters in a board's picture, and list its keys and settings."""
    board = scene.board
    lines = [f"{icon.lines()[0]:2}   {name}" for name, icon in legend(scene).items()]
    lines += [f"Key {key_name(key)}: {role}" for key, role in key_roles(board).items()]
    (gravity,), (mu, mu2) = board.settings[GRAVITY][0], board.settings[FRICTION][0]
    return [*lines, f"Gravity {gravity:g}, friction {mu:g} {mu2:g}"]


def summary(simulation: Simulation) -> list[str]:
    """Say how a game stands: its score, its busiest gizmos and its first few balls."""
    hits = +Counter(simulation.scoreboard.hits)  # The + drops the gizmos with no hits.
    lines = [
        f"Score {simulation.scoreboard.score:,} from {plural(hits.total(), 'hit')}"
    ]
    if hits:
        busiest = ", ".join(f"{name} {n:,}" for name, n in hits.most_common(5))
        lines += [f"Most hit: {busiest}"]
    for ball in simulation.balls[:MOST_LISTED]:
        name = simulation.board.platform(ball.platform).written_name
        platform = f" on {name}" if name else ""
        doing = f"held by {ball.held_by}" if ball.held_by else f"{ball.speed:.2f} L/s"
        lines += [f"Ball {ball.name} at {ball.x:.2f} {ball.y:.2f}{platform}, {doing}"]
    if len(simulation.balls) > MOST_LISTED:
        lines += [f"and {plural(len(simulation.balls) - MOST_LISTED, 'more ball')}"]
    return lines


def as_data(simulation: Simulation) -> dict[str, object]:
    """Return how a game stands, for `run --json`. Scripts rely on these names."""
    balls = [
        {
            "name": ball.name,
            "platform": simulation.board.platform(ball.platform).written_name or None,
            "x": ball.x,
            "y": ball.y,
            "vx": ball.vx,
            "vy": ball.vy,
            "held_by": ball.held_by,
        }
        for ball in simulation.balls
    ]
    played = [
        gizmo.name
        for gizmo in simulation.board.gizmos
        if gizmo.name in simulation.gizmos.copies
    ]
    gizmos = simulation.gizmos.remaining(played)
    return {
        "time": simulation.time,
        "balls": balls,
        "flippers": {
            name: float(bar.angle) for name, bar in simulation.worlds.bars.items()
        },
        "hits": simulation.scoreboard.hits,
        "score": simulation.scoreboard.score,
        "multiplier": simulation.scoreboard.multiplier,
        "down": [g.name for g in gizmos if isinstance(g, Target) and g.down],
    }


def in_words(event: Event) -> str:
    """Say what has happened.

    >>> in_words(Event(0.5, "action", gizmo="f", cause=KeyMove(32, "down")))
    'key space down sets off f'
    """
    cause = event.cause if isinstance(event.cause, str) else event.cause.described
    return SENTENCES[event.kind].format(ball=event.ball, gizmo=event.gizmo, cause=cause)


def event_data(event: Event) -> dict[str, object]:
    """Return an event, for `run --events --json`. Scripts rely on these names."""
    data: dict[str, object] = {"time": event.time, "event": event.kind}
    cause = event.cause
    if isinstance(cause, KeyMove):
        if event.kind == events.KEY:
            return data | cause._asdict()
        cause = f"key {cause.key} {cause.way}"  # No gizmo's name has a space.
    names = {"gizmo": event.gizmo, "ball": event.ball, "cause": cause}
    return data | {key: name for key, name in names.items() if name}
