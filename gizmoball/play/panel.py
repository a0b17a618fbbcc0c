"""The words on the screen in play mode: score, advice, keys, menu and high scores."""

from collections import Counter
from collections.abc import Sequence
from textwrap import wrap

from gizmoball.board.items import Platform
from gizmoball.board.keycodes import key_name
from gizmoball.board.kinds import LAUNCH_SPEED, SKILL_GLYPH, WEAKEST_PLUNGE, Plunger
from gizmoball.board.wiring import keys_for
from gizmoball.errors import plural
from gizmoball.play.match import LIVES, Match
from gizmoball.play.scores import with_entry
from gizmoball.play.state import MOST_INITIALS, NEW_BEST, PlayState
from gizmoball.play.view import followed_ball, followed_platform
from gizmoball.render.canvas import Canvas
from gizmoball.simulation import Simulation
from gizmoball.terminal.screen import NEEDED_ROWS

METER_WIDTH = 15
MOST_PLATFORM_LINES = 4  # At 24 rows, which leaves room for the whole menu.

StyledText = tuple[str, str]  # Text and style.
GAP = "", ""


def screen(state: PlayState, footer: str) -> Canvas:
    """Return the whole screen: the field, the panel, and a notice or footer below."""
    canvas = Canvas(*state.view.size)
    column = state.view.draw(canvas, state.match.game)
    width, lines = canvas.width - column, score_lines(state)
    if state.match.over:
        lines += game_over_lines(state)
    elif state.paused:
        lines += [
            *platform_lines(state)[:-1],  # Its blank line is room for a long notice.
            (" PAUSED ", "reverse bold"),
            *menu_lines(state),
        ]
    else:
        lines += advice_lines(state, width) + platform_lines(state)
        lines += help_lines(state, width, room=canvas.height - 1 - len(lines))
    canvas.write_lines(column, 0, lines)
    below = wrap(
        state.notice or footer, canvas.width, max_lines=2 if state.notice else 1
    )
    canvas.write_lines(0, canvas.height - len(below), [(t, "") for t in below])
    return canvas


def score_lines(state: PlayState) -> list[StyledText]:
    """Return the top five lines: title, score, lives, clock or prompt, and meter."""
    match, scoreboard = state.match, state.match.game.scoreboard
    lives = " ".join(("o" * match.lives).ljust(LIVES, "-"))
    balls = f"Balls left {lives}" if match.drains else "No drain"
    best = f"Best {state.best:,}" if match.drains else ""
    return [
        (f"{state.title}  (slow)" if state.slow else state.title, "bold"),
        (f"{f'Score {scoreboard.score:,}':17} {best}", "yellow bold"),
        (f"{balls:17} Points x{scoreboard.multiplier}", ""),
        (clock(match.game), "") if state.paused else launch_prompt(state),
        meter(match),
    ]


def clock(game: Simulation) -> str:
    """Return the time, and the speed of the followed ball."""
    ball = followed_ball(game)
    return f"Time {game.time:.2f}" + (f"  Speed {ball.speed:.2f} L/s" if ball else "")


def launch_prompt(state: PlayState) -> StyledText:
    """Say which key launches a held ball, or return a blank line.

    It is one of `match.in_play()` or, if there are none of those, any held ball.
    """
    match, game = state.match, state.match.game
    balls = [ball for ball in match.in_play() or game.balls if ball.held_by]
    holders = dict.fromkeys(ball.place.gizmo for ball in balls)
    keys = [key for name in holders for key in keys_for(game.board, name)]
    if not keys or match.over:
        return GAP
    return f"Press {key_name(state.controls.typed_as[keys[0]])} to launch", "cyan bold"


def loaded_plunger(match: Match) -> Plunger | None:
    """Return a plunger that holds a ball, if there is one and the game is not over."""
    holders = [match.game.gizmos.get(ball.place.gizmo) for ball in match.game.balls]
    plungers = [each for each in holders if isinstance(each, Plunger)]
    return plungers[0] if plungers and not match.over else None


def meter(match: Match) -> StyledText:
    """Return a gauge of the plunger's strength, or a blank line if it has no ball."""
    plunger = loaded_plunger(match)
    if not plunger:
        return GAP
    speed = plunger.speed(match.game)
    power = (speed - WEAKEST_PLUNGE) / (LAUNCH_SPEED - WEAKEST_PLUNGE)
    gauge = "#" * round(power * METER_WIDTH)
    return f"Power [{gauge:{METER_WIDTH}}] {speed:.0f}", "green bold"


def advice_lines(state: PlayState, width: int) -> list[StyledText]:
    """Return the skill shot, the advice and the news: always six lines, some blank."""
    match, game = state.match, state.match.game
    speeds = list(match.skill_shots.values()) if loaded_plunger(match) else []
    skill = [f"Skill shot {SKILL_GLYPH}: launch at {speed:g}" for speed in speeds]
    can_aim = bool(state.controls.typed_as)  # The board has keys.
    advice = state.advice.line(game, followed_platform(game).name) if can_aim else ""
    news = [(f" {text} ", "reverse bold") for text in match.news()[-2:]]
    if state.aided_by and match.drains:
        news.append(("Practice: no high score", ""))
    return [
        *padded([(text, "green bold") for text in skill], 1),
        *padded([(text, "cyan bold") for text in wrap(advice, width, max_lines=2)], 2),
        *padded(news, 3),
    ]


def padded(lines: list[StyledText], count: int) -> list[StyledText]:
    """Return exactly so many lines: the first of these, and then blank ones."""
    return (lines + [GAP] * count)[:count]


def platform_lines(state: PlayState) -> list[StyledText]:
    """List the platforms, if there are several, with > at the one in view.

    If they are too many to fit, list just the page of them that has that one.
    """
    view, game = state.view, state.match.game
    if len(view.platforms) == 1:
        return []
    counts = Counter(ball.platform for ball in game.balls)
    marked, current = view.platform(game), view.current
    title = f"{current.label} only" if isinstance(current, Platform) else current
    lines = [(f"View: {title}", "")]
    most = MOST_PLATFORM_LINES + max(0, view.size[1] - NEEDED_ROWS) // 2
    if len(view.platforms) == most + 1:  # It takes no more room than "and 1 more".
        most += 1
    first = view.platforms.index(marked) // most * most
    shown = view.platforms[first : first + most]
    for each in shown:
        balls = plural(counts[each.name], "ball") if counts[each.name] else ""
        text = f"{each.label[:10]:10} level {each.level:<2} {balls}"
        lines += [(f"> {text}", "bold") if each == marked else (f"  {text}", "")]
    if len(shown) < len(view.platforms):
        lines += [(f"  and {len(view.platforms) - len(shown):,} more", "")]
    return [*lines, GAP]


def menu_lines(state: PlayState) -> list[StyledText]:
    """Return the numbered choices."""
    return [(f"{digit}  {label}", "") for digit, label in state.menu().items()]


def game_over_lines(state: PlayState) -> list[StyledText]:
    """Return the high scores, and under them a request for initials or the menu."""
    lines = [(" GAME OVER ", "reverse bold"), GAP]
    table, mine = state.table, None
    if state.initials is not None:
        mine = state.entry._replace(initials=state.initials.ljust(MOST_INITIALS, "_"))
        table = with_entry(table, mine)
    for place, entry in enumerate(table, start=1):
        text = f"{place}. {entry.initials:3.3} {entry.score:>11,}"
        lines += [(f"{text}  <- you", "bold") if entry is mine else (text, "")]
    if mine:
        cheer = NEW_BEST if table[0] is mine else "A high score!"
        return [*lines, GAP, (cheer, "bold"), ("Type your initials, then Enter", "")]
    if state.aided_by:
        lines += [GAP, ("Not entered: this game used", ""), (state.aided_by, "")]
    return [*lines, GAP, *menu_lines(state)]


def help_lines(state: PlayState, width: int, room: int) -> list[StyledText]:
    """List the board's keys and then play mode's own, in at most `room` lines."""
    controls = state.controls
    ours = []
    if controls.hold_key:
        ours += [(key_name(controls.hold_key), "hold last flipper up")]
    if len(state.view.choices) > 1:
        ours += [(key_name(controls.view_key).title(), "next view")]
    ours += [("Esc", "menu"), ("Ctrl-R", "edit")]
    theirs = key_lines(controls.listing(), width, room - len(ours))
    return theirs + key_lines(ours, width, len(ours))


def key_lines(
    keys: Sequence[tuple[str, str]], width: int, room: int
) -> list[StyledText]:
    """List keys with their uses or, if there are too many, by name alone.

    >>> key_lines([("z", "left flipper"), ("space", "launch")], 30, room=1)
    [('Keys: z, space', '')]
    """
    if len(keys) <= room:
        return [(f"{name:6} {use}", "") for name, use in keys]
    names = "Keys: " + ", ".join(name for name, _ in keys)
    return [(line, "") for line in wrap(names, width, max_lines=room)]
