"""The words on the screen in play mode: score, advice, keys, legend and menus."""

from functools import lru_cache
from textwrap import wrap

from gizmoball.board.keycodes import key_name
from gizmoball.board.kinds import LAUNCH_SPEED, SKILL_GLYPH, WEAKEST_PLUNGE, Plunger
from gizmoball.board.wiring import keys_for
from gizmoball.game.simulation import Simulation
from gizmoball.play.aims import is_cradled
from gizmoball.play.match import LIVES, Match
from gizmoball.play.scores import with_entry
from gizmoball.play.state import MOST_INITIALS, NEW_BEST, PlayState
from gizmoball.play.view import PANEL_GAP, followed_ball, followed_platform
from gizmoball.render.canvas import Canvas
from gizmoball.render.looks import GROUND

METER_WIDTH = 15
HOW_TO_AIM = ["Aim: let go, wait, then flip.", "Wait longer for the middle."]

StyledText = tuple[str, str]  # Text and style.
GAP = "", ""
cached_wrap = lru_cache(wrap)  # Wrapping is slow, and frames repeat their text.


def screen(state: PlayState, footer: str) -> Canvas:
    """Return the whole screen: the field, the panel, and a notice or footer below."""
    canvas = Canvas(*state.view.size)
    picture, legend = state.view.draw(state.match)
    canvas.paste(picture)
    column, lines = picture.width + PANEL_GAP, score_lines(state)
    if state.match.over:
        lines += game_over_lines(state)
    elif state.paused:
        lines += [(clock(state.match.simulation), ""), meter(state.match)]
        lines += [*view_lines(state), (" PAUSED ", "reverse bold")]
        lines += menu_lines(state)
    else:
        width = canvas.width - column
        lines += prompt_lines(state) + advice_lines(state, width)
        lines += view_lines(state)
        lines += help_lines(state, width, room=canvas.height - 1 - len(lines))
        canvas.paste(legend, column, len(lines) + 1)
    canvas.write_lines(column, 0, lines)
    most_lines = 2 if state.notice else 1
    below = cached_wrap(state.notice or footer, canvas.width, max_lines=most_lines)
    canvas.write_lines(
        0, canvas.height - len(below), [(t.ljust(canvas.width), "") for t in below]
    )
    return canvas


def score_lines(state: PlayState) -> list[StyledText]:
    """Return the top three lines: the title, the score and the lives."""
    match, scoreboard = state.match, state.match.simulation.scoreboard
    lives = " ".join(("o" * match.lives).ljust(LIVES, "-"))
    balls = f"Balls left {lives}" if match.drains else "No drain"
    best = f"Best {state.best:,}" if match.drains else ""
    return [
        (f"{state.title}  (slow)" if state.slow else state.title, "bold"),
        (f"{f'Score {scoreboard.score:,}':17} {best}", "yellow bold"),
        (f"{balls:17} Points x{scoreboard.multiplier}", ""),
    ]


def clock(simulation: Simulation) -> str:
    """Return the time, and the speed of the followed ball."""
    ball = followed_ball(simulation)
    return f"Time {simulation.time:.2f}" + (
        f"  Speed {ball.speed:.2f} L/s" if ball else ""
    )


def launch_prompt(state: PlayState) -> StyledText:
    """Say which key launches a held ball, or return a blank line.

    It is one of `match.in_play()` or, if there are none of those, any held ball.
    """
    match, simulation = state.match, state.match.simulation
    balls = [ball for ball in match.in_play() or simulation.balls if ball.held_by]
    holders = dict.fromkeys(ball.place.gizmo for ball in balls)
    keys = [key for name in holders for key in keys_for(simulation.board, name)]
    if not keys:
        return GAP
    return f"Press {key_name(state.controls.typed_as[keys[0]])} to launch", "cyan bold"


def loaded_plunger(match: Match) -> Plunger | None:
    """Return a plunger that holds a ball, if there is one."""
    holders = [
        match.simulation.gizmos.copies.get(ball.place.gizmo)
        for ball in match.simulation.balls
    ]
    plungers = [each for each in holders if isinstance(each, Plunger)]
    return plungers[0] if plungers else None


def meter(match: Match) -> StyledText:
    """Return a gauge of the plunger's strength, or a blank line if it has no ball."""
    plunger = loaded_plunger(match)
    if not plunger:
        return GAP
    speed = plunger.speed(match.simulation.game)
    power = (speed - WEAKEST_PLUNGE) / (LAUNCH_SPEED - WEAKEST_PLUNGE)
    gauge = "#" * round(power * METER_WIDTH)
    return f"Power [{gauge:{METER_WIDTH}}] {speed:.0f}", "green bold"


def prompt_lines(state: PlayState) -> list[StyledText]:
    """Say how to launch, let go or aim: always three lines, some of them blank."""
    match = state.match
    lines = [launch_prompt(state), meter(match)]
    if keys := state.controls.held():
        lines += [(f"Flipper held: {' or '.join(keys)} lets go", "yellow bold")]
    for speed in match.skill_shots.values() if loaded_plunger(match) else []:
        lines += [(f"Skill shot {SKILL_GLYPH[0]}: launch at {speed:g}", "green bold")]
    if match.keys_down and is_cradled(match.simulation):
        lines += [(text, "") for text in HOW_TO_AIM]
    return padded([line for line in lines if line != GAP], 3)


def advice_lines(state: PlayState, width: int) -> list[StyledText]:
    """Return the advice and the latest news: always three lines, some of them blank."""
    match, simulation = state.match, state.match.simulation
    can_aim = bool(state.controls.typed_as)  # The board has keys.
    advice = (
        state.advice.line(simulation, followed_platform(simulation).name)
        if can_aim
        else ""
    )
    lines = [(text, "cyan bold") for text in cached_wrap(advice, width, max_lines=2)]
    lines += [(f" {text} ", "reverse bold") for text in match.news()[len(lines) - 3 :]]
    if state.aided_by and match.drains:
        lines += [("Practice: no high score", "")]
    return padded(lines, 3)


def padded(lines: list[StyledText], count: int) -> list[StyledText]:
    """Return exactly so many lines: the first of these, and then blank ones."""
    return (lines + [GAP] * count)[:count]


def view_lines(state: PlayState) -> list[StyledText]:
    """Name the view and where the balls are, if the board has several floors."""
    view, floor = state.view.current, followed_platform(state.match.simulation)
    if len(state.view.choices) == 1:
        return []
    floors = {b.platform for b in state.match.simulation.balls if not b.held_by}
    where = f"{floor.written_name[:10] or GROUND}, level {floor.level}"
    if len(floors) > 1:
        where = f"{len(floors)} floors at once"
    title = f"{view.written_name[:13] or GROUND} only" if view else "all floors"
    return [
        (f"View: {title} ({key_name(state.controls.view_key).title()})", ""),
        (f"Playing on {where}", "bold"),
        GAP,
    ]


def menu_lines(state: PlayState) -> list[StyledText]:
    """Return the numbered choices."""
    return [(f"{digit}  {label}", "") for digit, label in state.menu().items()]


def game_over_lines(state: PlayState) -> list[StyledText]:
    """Return the high scores, and under them a request for initials or the menu."""
    lines = [GAP, (" GAME OVER ", "reverse bold"), GAP]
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
    """List the board's keys and then play mode's own, in at most `room` lines.

    If the board has too many keys for that, list them by name alone.
    """
    hold, keys = state.controls.hold_key, state.controls.listing()
    ours = [f"{key_name(hold):6} hold last flipper up"] if hold else []
    ours += ["Esc    menu       Ctrl-R edit"]
    theirs = [f"{name:6} {use}" for name, use in keys]
    if len(theirs) > room - len(ours):
        names = ", ".join(name for name, _ in keys)
        theirs = cached_wrap(f"Keys: {names}", width, max_lines=room - len(ours))
    return [(line, "") for line in theirs + ours]
