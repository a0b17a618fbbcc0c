"""Pole Code: slide three soccer balls up and down to match a secret code.

Click a pole, or press 1, 2 or 3, to send its ball to the other end. A fish hides
at the middle of each pole, and a ball is "up" when it is above its fish. Match
the code in fewer than five clicks to win. Stuck? The ? key gives you a peek.
"""

import argparse
import curses
import math
import os
import random
import re
import signal
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field

WORDS = ["up", "down"]  # A random 0 is up and a random 1 is down.
BOTTOM, FISH_HEIGHT, TOP = 0, 4, 8  # Heights along a pole, in rows.
LOSING_CLICKS = 5
POLE_KEYS, SECRET_KEY, ENTER = ["1", "2", "3"], "?", "\n"
QUIT_WORDS = ["q", "quit", "\x04"]  # The last is Ctrl-D.
# One key or mouse event. Alt-Up is sent as Esc [1;3A, which must not click two poles.
EVENT = re.compile(r"\x1b\[M...|\x1b\[[<\d;]*.|\x1bO.|.", re.DOTALL)
SECRET_SECONDS = 3
FRAME_SECONDS = 0.04
PARTY_FRAMES = 150

ROWS, COLUMNS = 24, 80
POLE_TOP_ROW, GRASS_ROW = 7, 19
POLE_COLUMNS = [22, 40, 58]
PLAIN, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, BOLD = range(8)  # Curses's order.
RAINBOW = [RED, YELLOW, GREEN, CYAN, MAGENTA]
Picture = dict[tuple[int, int], tuple[str, int]]  # (row, column): (symbol, style)

INSTRUCTIONS = """\
~ P O L E   C O D E ~

My secret code says up or down for each ball.
{how} to move its ball.
Match the code in fewer than five clicks to win."""
FISH = "><(((o>"
GRASS = '"^""' * 20
POLE = ".-.\n" + "|:|\n|'|\n|.|\n" * 3 + "|:|\n|'|\n/_\\"
BALL = r"""
 .-'#'-.
/#\_|_/#\
\ /###\ /
 '-._.-'"""
TREE = r"""
     ^
    /^\
   //^\\
   /^^^\
  //^^^\\
 ///^^^\\\
/_/_|_|_\_\
    |_|"""
DIGIT_WIDTH = 8
DIGITS = r"""
######\ ####\   ######\ ######\ ##\ ##\ ######\ ######\ ######\ ######\ ######\
## _## |\_## |  \___## |\___## |## |## |## ____|## ____|\___## |## _## |## _## |
## |## |  ## |  ###### | ##### |###### |######\ ######\     ## |###### |###### |
## |## |  ## |  ## ____| \__## |\___## |\___## |## _## |    ## |## _## |\___## |
###### |######\ ######\ ###### |    ## |###### |###### |    ## |###### |###### |
\______|\______|\______|\______|    \__|\______|\______|    \__|\______|\______|"""
YOU_WIN = r"""
##\ ##\ ######\ ##\ ##\    ##\     ##\ ##\ ###\  ##\ ##\
## |## |## _## |## |## |   ## |    ## |## |####\ ## |## |
###### |## |## |## |## |   ## |##\ ## |## |## ##\## |## |
\_## __|## |## |## |## |   ## |## |## |## |## |#### |\__|
  ## |  ###### |###### |   ########## |## |## |\### |##\
  \__|  \______|\______|   \__________|\__|\__| \___|\__|"""


@dataclass
class Game:
    """All that the rules know about one game."""

    code: list[str]
    heights: list[int] = field(default_factory=lambda: [BOTTOM] * 3)
    clicks: int = 0


@dataclass
class View:
    """What the player sees, which outlasts any one game."""

    screen: "curses.window | None" = None  # None when playing line by line.
    styles: dict[int, int] = field(default_factory=dict)
    keys: list[str] = field(default_factory=list)  # Pressed, but not yet dealt with.
    balls: list[int] = field(default_factory=lambda: [BOTTOM] * 3)  # Heights as drawn.
    printed: str = ""  # The last picture printed, when playing line by line.
    heading: str = ""
    news: str = ""  # A hint or a result, which a passing message must not wipe out.
    message: str = ""
    secret_until: float = 0
    party_frame: int = 0  # Zero except while a win is being celebrated.
    wins: int = 0
    losses: int = 0


def main() -> None:
    """Play Pole Code until the player leaves."""
    handle_signals()
    options = read_options()
    generator = random.Random(options.seed)
    view = View()
    try:
        sys.stdin = os.fdopen(0, errors="replace")  # Stray bytes are just bad input.
        if not options.plain and can_use_full_screen():
            open_screen(view)
        playing = True
        while playing:
            game = Game(choose_code(generator))
            show_start(view, game)
            while not is_solved(game):
                choice = ask(view, game)
                if choice in POLE_KEYS:
                    click_pole(game, POLE_KEYS.index(choice))
                    show_click(view, game, options.hints)
                elif choice == SECRET_KEY:
                    show_secret(view, time.monotonic())
                else:
                    view.message = "That is not a pole. Choose 1, 2 or 3."
            if game.clicks < LOSING_CLICKS:
                show_win(view, game)
            else:
                show_loss(view, game)
            playing = ask_to_play_again(view, game)
    except OSError:
        pass  # The terminal has gone, so there is nobody left to tell.
    finally:
        say_goodbye(view)


# ---- The rules, which never print or read ----


def choose_code(generator: random.Random) -> list[str]:
    """Return any code but the one that the balls already match at the start."""
    while True:
        code = [WORDS[generator.randint(0, 1)] for _ in range(3)]
        if "up" in code:
            return code


def word_for(height: int) -> str:
    """Return "up" for a ball above its fish, and "down" for any other."""
    return "up" if height > FISH_HEIGHT else "down"


def click_pole(game: Game, pole: int) -> None:
    """Count a click, and send the ball on pole 0, 1 or 2 to the other end."""
    game.heights[pole] = BOTTOM if word_for(game.heights[pole]) == "up" else TOP
    game.clicks += 1


def count_right(game: Game) -> int:
    """Return how many balls are where the code wants them.

    >>> count_right(Game(["up", "down", "up"], heights=[TOP, BOTTOM, BOTTOM]))
    2
    """
    return sum(word_for(game.heights[pole]) == game.code[pole] for pole in range(3))


def is_solved(game: Game) -> bool:
    """Return True if all three balls match the code."""
    return count_right(game) == 3


# ---- The steps of a game, on the full screen or line by line ----


def show_start(view: View, game: Game) -> None:
    """Give the instructions and the start message; on the full screen, await Enter."""
    view.news = view.message = ""
    if view.screen is None:
        view.heading = INSTRUCTIONS.format(how="Type a pole's number")
        view.heading += "\n\nAll set! The game starts now."
    else:
        view.heading = INSTRUCTIONS.format(how="Click a pole, or press 1, 2 or 3,")
        view.message = "All set! Press Enter to start."
        while ask(view, game) != ENTER:
            pass
        view.message = "Go! Pick a pole."


def show_click(view: View, game: Game, hints: bool) -> None:
    """Clear away old words, and give a hint if hints are on."""
    view.message = ""
    if view.screen is None:
        view.heading = ""  # Printing the instructions once a game is enough.
    if hints:
        view.news = f"Hint: {count_right(game)} of 3 in the right place."


def show_secret(view: View, now: float) -> None:
    """Give the code away for a few seconds from now, without holding up play."""
    view.secret_until = now + SECRET_SECONDS


def show_win(view: View, game: Game) -> None:
    """Announce a win, and celebrate until the party ends or a key is pressed."""
    view.wins += 1
    show_result(view, game, "You win! You cracked it in fewer than five clicks.")
    view.heading, view.message = YOU_WIN, "Press any key."
    while view.screen and view.party_frame < PARTY_FRAMES and not next_key(view, game):
        view.party_frame += 1
    view.party_frame = 0


def show_loss(view: View, game: Game) -> None:
    """Announce a loss, and the reason for it."""
    view.losses += 1
    reason = f"that took {game.clicks} clicks, and a win takes fewer than five."
    show_result(view, game, f"You lose: {reason}")


def show_result(view: View, game: Game, verdict: str) -> None:
    """Let the last ball land, then give the verdict and the solution."""
    while view.screen and (view.keys or view.balls != game.heights):
        next_key(view, game)  # A click too many should not skip the ending.
    view.secret_until = 0
    view.news = f"{verdict}\nThe code was: {' '.join(game.code)}"


def ask_to_play_again(view: View, game: Game) -> bool:
    """Return True if the player wants another game."""
    view.message = "Play again? (y/n)"
    while (answer := ask(view, game)) not in ("y", "yes", "n", "no"):
        view.message = "Play again? Choose y for yes or n for no."
    return answer.startswith("y")


def ask(view: View, game: Game) -> str:
    """Show the game, and return the player's next line, key or click."""
    if view.screen is None:
        print_frame(view, game)
        print("> ", end="", flush=True)
        line = sys.stdin.readline() or "q"  # Only the end of input gives "".
        return leave_if_quit(line.strip().lower())
    while not (key := next_key(view, game)):
        pass
    return key


def leave_if_quit(choice: str) -> str:
    """Hand the choice back, unless it asks to end the program."""
    if choice in QUIT_WORDS:
        sys.exit()
    return choice


# ---- Pictures, which know nothing of the terminal ----


def draw_frame(view: View, game: Game, now: float) -> Picture:
    """Return all that the player sees at the time now, drawn back to front."""
    picture: Picture = {}
    draw_fireworks(picture, view.party_frame)
    stamp(picture, GRASS_ROW, 0, GRASS, GREEN)
    for column in (3, 67):
        stamp(picture, GRASS_ROW - 7, column, TREE, GREEN)
    for pole in range(3):
        draw_pole(picture, pole, view.balls[pole], view.party_frame)
    draw_fish(picture, view.party_frame)
    draw_words(picture, view, game, now)
    draw_counter(picture, game.clicks)
    return picture


def draw_fireworks(picture: Picture, frame: int) -> None:
    """Draw a rocket every few frames: it climbs, then bursts, droops and fades."""
    for rocket, launch in enumerate(range(1, PARTY_FRAMES - 28, 6)):
        row, column = 7 + rocket * 3 % 4, 8 + rocket * 23 % 64  # Scattered, no dice.
        age, style = frame - launch - 8, RAINBOW[rocket % len(RAINBOW)]
        if -8 <= age < 0:
            stamp(picture, row - age, column, "^\n:", style)
        elif 0 <= age < 20:
            for spark in range(48):
                angle = math.tau * spark / 48
                reach = math.sqrt(age + 1) * (1.3, 0.8, 1.3, 0.4)[spark % 4]
                down = round(reach * math.sin(angle) + age**2 / 150)
                across = round(2 * reach * math.cos(angle))  # Cells are tall and thin.
                stamp(picture, row + down, column + across, "@**+."[age // 4], style)


def draw_pole(picture: Picture, pole: int, height: int, frame: int) -> None:
    """Draw a pole with its label and its ball, which bounces during a party."""
    column = POLE_COLUMNS[pole]
    # A whole number of bounces brings the ball home just as the party ends.
    bounce = round(TOP * abs(math.sin(math.pi * (5 + pole) * frame / PARTY_FRAMES)))
    stamp(picture, POLE_TOP_ROW, column - 1, POLE, YELLOW)
    stamp(picture, POLE_TOP_ROW + TOP - abs(height - bounce), column - 4, BALL, BOLD)
    stamp(picture, GRASS_ROW + 1, column - 4, f"[{pole + 1}] {word_for(height)}")


def draw_fish(picture: Picture, frame: int) -> None:
    """Draw the fish swimming out of the poles. Until a party, they are invisible."""
    if frame > 0:
        for column, style in zip(POLE_COLUMNS, [RED, CYAN, MAGENTA], strict=True):
            wave = round(2 * math.sin(frame * column / 250))
            row = GRASS_ROW - 2 - FISH_HEIGHT + wave
            stamp(picture, row, column - 3 + frame // 2, FISH, style)


def draw_words(picture: Picture, view: View, game: Game, now: float) -> None:
    """Draw the heading, the tally and the news, and the secret while it lasts."""
    shimmer = RAINBOW[view.party_frame // 10 % len(RAINBOW)]
    stamp(picture, 0, 2, view.heading, shimmer if view.party_frame else PLAIN)
    stamp(picture, GRASS_ROW + 1, 1, f"Won {view.wins}, lost {view.losses}")
    stamp(picture, GRASS_ROW + 1, COLUMNS - 8, "q quits")
    for row, line in enumerate(view.news.splitlines(), GRASS_ROW + 2):
        stamp(picture, row, 0, line.center(COLUMNS), BOLD)
    if now < view.secret_until:
        secret = f"Psst! The fish whisper: {' '.join(game.code)}"
        stamp(picture, ROWS - 2, 0, secret.center(COLUMNS), MAGENTA)


def draw_counter(picture: Picture, clicks: int) -> None:
    """Draw the click count at the top right in 3D digits, which grow leftwards."""
    style = CYAN if clicks < LOSING_CLICKS else RED
    for place, digit in enumerate(reversed(str(clicks)), 1):
        start = int(digit) * DIGIT_WIDTH
        art = "\n".join(row[start : start + DIGIT_WIDTH] for row in DIGITS.split("\n"))
        stamp(picture, 0, COLUMNS - place * DIGIT_WIDTH - 1, art, style)
    stamp(picture, 6, 0, f"Clicks: {clicks}".rjust(COLUMNS - 1), style)


def stamp(picture: Picture, top: int, left: int, art: str, style: int = PLAIN) -> None:
    """Add art to a picture. What lies behind shows through the art's margins."""
    for row, line in enumerate(art.strip("\n").splitlines(), top):
        start = left + len(line) - len(line.lstrip())
        for column, symbol in enumerate(line.strip(), start):
            if 0 <= row < ROWS and 0 <= column < COLUMNS:
                picture[row, column] = (symbol, style)


def as_text(picture: Picture) -> str:
    """Return a picture as lines of plain text."""
    grid = [[" "] * COLUMNS for _ in range(ROWS)]
    for (row, column), (symbol, _) in picture.items():
        grid[row][column] = symbol
    return "\n".join("".join(line).rstrip() for line in grid).rstrip()


# ---- The terminal ----


def print_frame(view: View, game: Game) -> None:
    """Print the game as lines of text, unless it looks just as it did last time."""
    view.balls = game.heights.copy()
    text = as_text(draw_frame(view, game, time.monotonic()))
    if text != view.printed:
        print(f"\n{text}")
    if view.message:
        print(view.message)
    view.printed, view.message = text, ""
    view.secret_until = 0  # Print cannot be taken back, but need not be repeated.


def next_key(view: View, game: Game) -> str:
    """Return a waiting key; or else play one frame of animation, and return ""."""
    if view.keys:
        return leave_if_quit(view.keys.pop(0))
    assert view.screen is not None
    for pole, goal in enumerate(game.heights):
        if view.balls[pole] != goal:
            view.balls[pole] += 1 if view.balls[pole] < goal else -1
    picture = draw_frame(view, game, time.monotonic())
    stamp(picture, ROWS - 1, 0, view.message.center(COLUMNS), BOLD)
    paint(view.screen, picture, view.styles)
    time.sleep(FRAME_SECONDS)
    view.keys = read_keys(view.screen)
    return ""


def margins(screen: "curses.window") -> tuple[int, int]:
    """Return the rows above and columns left of the picture; negative if it is cut."""
    rows, columns = screen.getmaxyx()
    return (rows - ROWS) // 2, (columns - COLUMNS) // 2


def paint(screen: "curses.window", picture: Picture, styles: dict[int, int]) -> None:
    """Put a picture in the middle of the screen, or say that it does not fit."""
    top, left = margins(screen)
    screen.erase()
    with suppress(curses.error):  # Raised by text that runs off a tiny screen.
        if top < 0 or left < 0:
            screen.addstr(f"Window too small.\nPlease make it {COLUMNS}x{ROWS}.")
        else:
            for (row, column), (symbol, style) in picture.items():
                screen.addstr(top + row, left + column, symbol, styles.get(style, 0))
    screen.refresh()


def read_keys(screen: "curses.window") -> list[str]:
    """Return all that was pressed since the last frame, with clicks as pole keys."""
    if not os.isatty(0):  # To curses, a hang-up looks like a player who is thinking.
        return ["q"]
    typed = ""
    while (code := screen.getch()) != curses.ERR:
        if code != curses.KEY_RESIZE:
            typed += chr(code)
    top, left = margins(screen)
    keys = [key_for(event, top, left) for event in EVENT.findall(typed)]
    if top < 0 or left < 0:  # Moves made blind would be unfair, so only q works.
        return [key for key in keys if key in QUIT_WORDS]
    return [key for key in keys if key]


def key_for(event: str, top: int, left: int) -> str:
    """Return the key that an event stands for, or "" if it is to be ignored.

    Terminals report a left click in one of two ways. Curses can decode them, but
    it drops all but the last four clicks of a burst, and none may be lost.
    """
    if click := re.fullmatch(r"\x1b\[<0;(\d{1,4});(\d{1,4})M", event):
        return key_at(int(click[2]) - 1 - top, int(click[1]) - 1 - left)
    if event.startswith("\x1b[M "):
        return key_at(ord(event[5]) - 33 - top, ord(event[4]) - 33 - left)
    is_other_mouse_event = event.startswith(("\x1b[<", "\x1b[M"))
    return "" if is_other_mouse_event else event.lower()


def key_at(row: int, column: int) -> str:
    """Return the key for the pole, ball or label at a place, or " " for a miss."""
    for key, middle in zip(POLE_KEYS, POLE_COLUMNS, strict=True):
        if POLE_TOP_ROW <= row <= GRASS_ROW + 1 and abs(column - middle) <= 4:
            return key
    return " "


# ---- Starting and stopping ----


def handle_signals() -> None:
    """See to it that no signal ends in a traceback or a ruined terminal."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
        signal.signal(number, lambda *_: sys.exit())


def read_options() -> argparse.Namespace:
    """Return the options on the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, metavar="N", help="draw the same codes every time")
    add("--hints", action="store_true", help="say how many balls are right")
    add("--plain", action="store_true", help="play line by line")
    return parser.parse_args()


def can_use_full_screen() -> bool:
    """Return True if the player is at a terminal that can move its cursor."""
    try:
        curses.setupterm()
    except curses.error:
        return False
    return os.isatty(0) and os.isatty(1) and curses.tigetstr("cup") is not None


def open_screen(view: View) -> None:
    """Take over the terminal, with the mouse and colour if it has them."""
    view.screen = curses.initscr()
    curses.noecho()
    curses.cbreak()
    view.screen.nodelay(True)
    curses.mousemask(curses.BUTTON1_PRESSED)
    view.styles[BOLD] = curses.A_BOLD
    with suppress(curses.error):  # Old terminals have one colour and a fixed cursor.
        curses.curs_set(0)
        if not os.environ.get("NO_COLOR"):
            curses.start_color()
            curses.use_default_colors()
            for colour in RAINBOW:
                curses.init_pair(colour, colour, -1)
                view.styles[colour] = curses.color_pair(colour)


def say_goodbye(view: View) -> None:
    """Give the terminal back as it was, and leave the tally on it."""
    with suppress(curses.error, OSError):  # The terminal may be gone.
        if view.screen is not None:
            curses.endwin()
        print(f"\nThanks for playing! Won {view.wins}, lost {view.losses}.")


if __name__ == "__main__":
    main()
