"""Pole Code: slide soccer balls up and down their poles to match a secret code.

A fish hides at the middle of each pole, and a ball is "up" when it is above its fish.
Start at main() and stop at the appendix, which you can use without reading it.

    code     the secret, with a word for each pole: ["up", "down", "up"]
    heights  how far each ball is up its pole: [TOP, BOTTOM, BOTTOM]

On a terminal the game takes the full screen, and reads the mouse. Anywhere else, it is
played line by line.

Exercises. After each one, check your work by running test_pole_lab.py (in tests/pole).
1. Change POLES to 4, and LOSING_CLICKS to the least that lets careful play always win.
2. Change main() to say("Nice move!") when a click puts a ball where the code wants it.
3. Explain why choose_code() must never return all down.
"""

import argparse
import io
import math
import os
import random
import re
import select
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NoReturn

POLES = 3
assert 2 <= POLES <= 5, "The picture is drawn for two to five poles."
LOSING_CLICKS = POLES + 2
BOTTOM, FISH_HEIGHT, TOP = 0, 4, 8  # Heights along a pole, in rows.
WORDS = ["up", "down"]  # A random 0 is up and a random 1 is down.
NUMBER_NAMES = {4: "four", 5: "five", 6: "six", 7: "seven"}  # Others stay as digits.
GOAL = f"fewer than {NUMBER_NAMES.get(LOSING_CLICKS, LOSING_CLICKS)}"
POLE_KEYS = [str(pole + 1) for pole in range(POLES)]
POLE_NAMES = ", ".join(POLE_KEYS[:-1]) + " or " + POLE_KEYS[-1]  # "1, 2 or 3"
SECRET_KEY, SECRET_SECONDS = "?", 3


def main() -> None:
    """Play Pole Code until the player leaves."""
    wants_hints = set_up()
    wins, losses = 0, 0
    playing = True
    while playing:
        code = choose_code()
        heights = [BOTTOM] * POLES
        clicks = 0
        show_balls(heights, clicks)
        give_instructions()
        while not is_solved(heights, code):
            choice = ask()  # A click on a pole comes back as that pole's key.
            if choice in POLE_KEYS:
                move_ball(heights, int(choice) - 1)
                clicks += 1
                show_balls(heights, clicks)
                if wants_hints:
                    give_hint(heights, code)
                if clicks == LOSING_CLICKS and not is_solved(heights, code):
                    say("The win is gone, but can you still find the code?")
            elif choice == SECRET_KEY:
                whisper(f"Psst! The fish whisper: {' '.join(code)}", SECRET_SECONDS)
            else:
                say(f"That is not a pole. Choose {POLE_NAMES}.")
        if clicks < LOSING_CLICKS:
            wins += 1
            announce_win(code, wins, losses)
        else:
            losses += 1
            announce_loss(code, clicks, wins, losses)
        playing = ask_to_play_again()


# ---- The rules, which never print or read --------------------------------------------


def choose_code() -> list[str]:
    """Return a random code, which may be any but all down."""
    while True:
        code = [WORDS[random.randint(0, 1)] for pole in range(POLES)]
        if "up" in code:
            return code


def word_for(height: int) -> str:
    """Return "up" for a ball above its fish, and "down" for any other."""
    return "up" if height > FISH_HEIGHT else "down"


def move_ball(heights: list[int], pole: int) -> None:
    """Send a ball to the other end of its pole. The poles are numbered from 0."""
    if word_for(heights[pole]) == "up":
        heights[pole] = BOTTOM
    else:
        heights[pole] = TOP


def count_right(heights: list[int], code: list[str]) -> int:
    """Return how many balls are where the code wants them.

    >>> count_right([TOP, BOTTOM, BOTTOM], ["up", "down", "up"])
    2
    """
    right = 0
    for pole in range(len(code)):
        if word_for(heights[pole]) == code[pole]:
            right += 1
    return right


def is_solved(heights: list[int], code: list[str]) -> bool:
    """Return True if every ball matches the code."""
    return count_right(heights, code) == len(code)


# ---- Talking to the player -----------------------------------------------------------


def give_instructions() -> None:
    """Say how to play and, on the full screen, wait until the player is ready."""
    if is_full_screen():
        show_heading(instructions(f"Click a pole, or press {POLE_NAMES},"))
        pause("All set! Press Enter to start. Or click a pole, as your first move.")
        say("Go! Pick a pole.")
    else:
        text = instructions("Type a pole's number")
        show_heading(text + "\nAll set! The game starts now.")


def instructions(how: str) -> str:
    """Return the instructions, given the words for how a ball is moved."""
    return (
        "~ P O L E   C O D E ~\n\n"
        "My secret code says up or down for each ball.\n"
        f"{how} to move its ball.\n"
        f"Match the code in {GOAL} clicks to win.\n"
    )


def give_hint(heights: list[int], code: list[str]) -> None:
    """Say how many balls are right, but not which."""
    show_news(f"Hint: {count_right(heights, code)} of {POLES} in the right place.")


def announce_win(code: list[str], wins: int, losses: int) -> None:
    """Say that the player has won, show the code, and celebrate."""
    verdict = f"You win! You cracked it in {GOAL} clicks."
    show_result(f"{verdict}\nThe code was: {' '.join(code)}", wins, losses)
    celebrate()


def announce_loss(code: list[str], clicks: int, wins: int, losses: int) -> None:
    """Say that the player has lost, and why, and show the code."""
    verdict = f"You lose: that took {clicks} clicks, and a win takes {GOAL}."
    show_result(f"{verdict}\nThe code was: {' '.join(code)}", wins, losses)


def ask_to_play_again() -> bool:
    """Return True if the player wants another game."""
    say("Play again? (y/n)")
    answer = ask()
    while answer not in ["y", "yes", "n", "no"]:
        say("Play again? Choose y for yes or n for no.")
        answer = ask()
    return answer in ["y", "yes"]


# ==== Appendix: the library that the game uses ========================================

try:
    import curses
    import termios

    HAS_CURSES = True
except ImportError:  # Windows has neither, so there the game is played line by line.
    HAS_CURSES = False

ENTER, STRAY_CLICK = "\n", "stray click"  # The second is a click on no pole.
QUIT_WORDS = ["q", "quit", "\x04"]  # The last is Ctrl-D.
# The characters sent for one key or mouse event. Alt-Up is Esc [1;3A, which must not
# click two poles, and Alt-Q is Esc q, which must not quit. Esc 1 is still two keys.
EVENT = re.compile(r"\x1b\[M...|\x1b\[[<\d;]*.|\x1bO.|\x1b[ -/:-~]|.", re.DOTALL)
FRAME_SECONDS, PARTY_FRAMES = 0.04, 150  # The party is the animation after a win.

ROWS, COLUMNS = 24, 80
POLE_TOP_ROW, GRASS_ROW = 7, 19
POLE_COLUMNS = [40 + (2 * n + 1 - POLES) * min(9, 27 // POLES) for n in range(POLES)]
PLAIN, BOLD, RED, GREEN, BROWN, TEAL, PINK = range(7)
RAINBOW = [RED, BROWN, GREEN, TEAL, PINK]
# Each RAINBOW colour's number on a terminal with 256 colours, and on one with 8.
# All of them show on white and on black.
SHADES = [(160, 1), (130, -1), (28, 2), (30, 5), (163, 5)]
Picture = dict[tuple[int, int], tuple[str, int]]  # (row, column): (symbol, style)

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
class View:
    """What the player sees. The game changes it, and ask() draws it."""

    screen: "curses.window | None" = None  # None when playing line by line.
    styles: dict[int, int] = field(default_factory=dict)  # Style: curses attribute.
    keys: list[str] = field(default_factory=list)  # Pressed, but not yet used.
    # The height that each ball is sliding to, and the height at which it is drawn.
    goals: list[int] = field(default_factory=lambda: [BOTTOM] * POLES)
    balls: list[int] = field(default_factory=lambda: [BOTTOM] * POLES)
    clicks: int = 0
    tally: str = "Won 0, lost 0"
    heading: str = ""
    news: str = ""  # A hint or a result. It stays until it is replaced.
    messages: list[str] = field(default_factory=list)  # Shown until the next key.
    secret: str = ""
    secret_until: float = 0  # The time at which the secret stops showing.
    party_frame: int = 0  # Zero except while a win is being celebrated.
    printed: str = ""  # The last picture printed, when playing line by line.
    warning: str = ""  # Printed after the first picture, so that it stays in sight.


view = View()


# ---- What the game calls -------------------------------------------------------------


def is_full_screen() -> bool:
    """Return True if the game has the whole screen, and False if it is line by line."""
    return view.screen is not None


def show_heading(text: str) -> None:
    """Put text at the top, and clear the last game's news."""
    view.heading, view.news = text, ""


def show_balls(heights: list[int], clicks: int) -> None:
    """Slide the balls to these heights, and show the number of clicks."""
    view.goals, view.clicks = heights.copy(), clicks
    if view.screen is None:
        view.heading = ""  # Printing the instructions once a game is enough.


def show_news(text: str) -> None:
    """Put text under the poles, where it stays."""
    view.news = text


def say(text: str) -> None:
    """Add text to the bottom line, where it stays until the player's next key."""
    view.messages.append(text)


def whisper(text: str, seconds: float) -> None:
    """Show text for a few seconds, or once if it cannot be erased. Play goes on."""
    if view.screen is None and at_terminal() and HAS_CURSES:
        with suppress(termios.error):  # If the terminal has closed, ask() will notice.
            print_briefly(text, seconds)
    else:
        view.secret, view.secret_until = text, time.monotonic() + seconds


def show_result(text: str, wins: int, losses: int) -> None:
    """Let the last ball land, then show text and the tally."""
    view.tally = f"Won {wins}, lost {losses}"
    while view.screen and (view.keys or view.balls != view.goals):
        next_key()  # Discard extra clicks, which would skip the party.
    view.news, view.secret_until = text, 0


def celebrate() -> None:
    """Show YOU WIN and, on the full screen, a party that any key cuts short."""
    view.heading = YOU_WIN
    if view.screen:
        say("Press any key.")
        while view.party_frame < PARTY_FRAMES and not next_key():
            view.party_frame += 1
        view.party_frame, view.messages = 0, []


def ask() -> str:
    """Show the game, and return the player's next line, key or click."""
    if view.screen is None and not view.keys:
        print_frame()
        line = sys.stdin.readline() or "q"  # Only the end of input gives "".
        return leave_if_quit(line.strip().lower())
    while not (key := next_key()):
        pass
    view.messages = []
    return key


def pause(text: str) -> None:
    """Say text, and wait for Enter, a click or one of the game's keys."""
    choice = None
    while choice not in ["", ENTER, STRAY_CLICK, SECRET_KEY, *POLE_KEYS]:
        say(text)
        choice = ask()
    if choice in [SECRET_KEY, *POLE_KEYS]:
        view.keys.insert(0, choice)  # It does its job too: the next ask() returns it.


# ---- Pictures, which know nothing of the terminal ------------------------------------


def draw_frame(view: View, now: float) -> Picture:
    """Return all that the player sees at the time now, drawn back to front."""
    picture: Picture = {}
    draw_fireworks(picture, view.party_frame)
    stamp(picture, GRASS_ROW, 0, GRASS, GREEN)
    for column in (3, 67):
        stamp(picture, GRASS_ROW - 7, column, TREE, GREEN)
    for pole in range(POLES):
        draw_pole(picture, pole, view.balls[pole], view.party_frame)
    draw_fish(picture, view.party_frame)
    draw_words(picture, view, now)
    draw_counter(picture, view.clicks)
    return picture


def draw_fireworks(picture: Picture, party_frame: int) -> None:
    """Draw a rocket every few frames: it climbs, then bursts, droops and fades."""
    for rocket, launch in enumerate(range(1, PARTY_FRAMES - 28, 6)):
        row, column = 7 + rocket * 3 % 4, 8 + rocket * 23 % 64  # Spread them out.
        age, style = party_frame - launch - 8, RAINBOW[rocket % len(RAINBOW)]
        if -8 <= age < 0:
            stamp(picture, row - age, column, "^\n:", style)
        elif 0 <= age < 20:
            for spark in range(48):
                angle = math.tau * spark / 48
                reach = math.sqrt(age + 1) * (1.3, 0.8, 1.3, 0.4)[spark % 4]
                down = round(reach * math.sin(angle) + age**2 / 150)
                across = round(2 * reach * math.cos(angle))  # Cells are tall and thin.
                stamp(picture, row + down, column + across, "@**+."[age // 4], style)


def draw_pole(picture: Picture, pole: int, height: int, party_frame: int) -> None:
    """Draw a pole with its label and its ball, which bounces during a party."""
    column = POLE_COLUMNS[pole]
    # A whole number of bounces brings the ball home just as the party ends.
    angle = math.pi * (5 + pole) * party_frame / PARTY_FRAMES
    bounce = round(TOP * abs(math.sin(angle)))
    stamp(picture, POLE_TOP_ROW, column - 1, POLE, BROWN)
    stamp(picture, POLE_TOP_ROW + TOP - abs(height - bounce), column - 4, BALL, BOLD)
    stamp(picture, GRASS_ROW + 1, column - 4, f"[{pole + 1}] {word_for(height)}")


def draw_fish(picture: Picture, party_frame: int) -> None:
    """Draw the fish swimming out of the poles. Until a party, they are invisible."""
    if party_frame > 0:
        for column, style in zip(POLE_COLUMNS, RAINBOW):
            wave = round(2 * math.sin(party_frame * column / 250))
            row = GRASS_ROW - 2 - FISH_HEIGHT + wave
            stamp(picture, row, column - 3 + party_frame // 2, FISH, style)


def draw_words(picture: Picture, view: View, now: float) -> None:
    """Draw the heading, the tally and the news, and the secret while it lasts."""
    shimmer = RAINBOW[view.party_frame // 10 % len(RAINBOW)]
    stamp(picture, 0, 2, view.heading, shimmer if view.party_frame else PLAIN)
    stamp(picture, GRASS_ROW + 1, 1, view.tally)
    stamp(picture, GRASS_ROW + 1, COLUMNS - 8, "q quits")
    for row, line in enumerate(view.news.splitlines(), GRASS_ROW + 2):
        stamp(picture, row, 0, line.center(COLUMNS), BOLD)
    if now < view.secret_until:
        stamp(picture, ROWS - 2, 0, view.secret.center(COLUMNS), PINK)


def draw_counter(picture: Picture, clicks: int) -> None:
    """Draw the click count at the top right in 3D digits, which grow leftwards."""
    style = TEAL if clicks < LOSING_CLICKS else RED
    for place, digit in enumerate(reversed(str(clicks)), 1):
        start = int(digit) * DIGIT_WIDTH
        art = "\n".join(row[start : start + DIGIT_WIDTH] for row in DIGITS.split("\n"))
        stamp(picture, 0, COLUMNS - place * DIGIT_WIDTH - 1, art, style)
    stamp(picture, 6, 0, f"Clicks: {clicks}".rjust(COLUMNS - 1), style)


def stamp(picture: Picture, top: int, left: int, art: str, style: int = PLAIN) -> None:
    """Draw art on a picture. Spaces at the ends of its lines are transparent."""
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


# ---- The terminal --------------------------------------------------------------------


def at_terminal() -> bool:
    """Return True if input and output are a real terminal, and not files or pipes."""
    # IDLE and Thonny put in streams of their own, even if a terminal started them.
    return sys.stdout is sys.__stdout__ and os.isatty(0) and os.isatty(1)


def leave_if_quit(choice: str) -> str:
    """End the program if the choice is one of the QUIT_WORDS, or else return it."""
    if choice in QUIT_WORDS:
        sys.exit()
    return choice


def print_frame() -> None:
    """Print the picture, unless it looks just as it did last time, and a prompt."""
    view.balls = view.goals.copy()
    text = as_text(draw_frame(view, time.monotonic()))
    if text != view.printed:
        print(f"\n{text}", flush=True)
    if view.warning:
        print(view.warning, file=sys.stderr)
    print(*view.messages, "> ", sep="\n", end="", flush=True)
    view.printed, view.messages, view.warning, view.secret_until = text, [], "", 0


def print_briefly(text: str, seconds: float) -> None:
    """Print text, and erase it when the time is up or a line has been typed."""
    modes, quiet = termios.tcgetattr(0), termios.tcgetattr(0)
    quiet[3] &= ~termios.ECHO  # An echoed Enter would take the cursor off the line.
    try:
        termios.tcsetattr(0, termios.TCSANOW, quiet)
        print(text, end="", flush=True)
        select.select([0], [], [], seconds)
    finally:
        print("\r" + " " * len(text), end="\r", flush=True)
        termios.tcsetattr(0, termios.TCSANOW, modes)


def next_key() -> str:
    """Return the next key pressed. If there is none, draw a frame and return ""."""
    if view.keys:
        return leave_if_quit(view.keys.pop(0))
    assert view.screen is not None
    for pole, goal in enumerate(view.goals):
        if view.balls[pole] != goal:
            view.balls[pole] += 1 if view.balls[pole] < goal else -1
    picture = draw_frame(view, time.monotonic())
    stamp(picture, ROWS - 1, 0, "  ".join(view.messages).center(COLUMNS), BOLD)
    paint(view.screen, picture, view.styles)
    time.sleep(FRAME_SECONDS)
    view.keys = read_keys(view.screen)
    return ""


def margins(screen: "curses.window") -> tuple[int, int]:
    """Return the picture's top and left margins, negative if it does not fit."""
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
    if not os.isatty(0):  # The terminal has closed, which curses does not report.
        return ["q"]
    typed = ""
    while (code := screen.getch()) != curses.ERR:
        if code != curses.KEY_RESIZE:
            typed += chr(code)
    top, left = margins(screen)
    keys = [key_for(event, top, left) for event in EVENT.findall(typed)]
    if top < 0 or left < 0:  # The picture is hidden, so only quitting works.
        return [key for key in keys if key in QUIT_WORDS]
    return [key for key in keys if key]


def key_for(event: str, top: int, left: int) -> str:
    """Return the key that an event stands for, or "" if it is to be ignored.

    top and left are the picture's margins. A left click is `Esc [<0;column;row M`, or
    else `Esc [M`, a space, and characters whose codes are 33 + column and 33 + row.
    Curses can decode them, but it drops all but the last four clicks of a burst.
    """
    if click := re.fullmatch(r"\x1b\[<0;(\d{1,4});(\d{1,4})M", event):
        return key_at(int(click[2]) - 1 - top, int(click[1]) - 1 - left)
    if event.startswith("\x1b[M "):
        return key_at(ord(event[5]) - 33 - top, ord(event[4]) - 33 - left)
    is_other_mouse_event = event.startswith(("\x1b[<", "\x1b[M"))
    return "" if is_other_mouse_event else event.lower()


def key_at(row: int, column: int) -> str:
    """Return the key for the pole, ball or label at a place, or STRAY_CLICK."""
    for key, middle in zip(POLE_KEYS, POLE_COLUMNS):
        if POLE_TOP_ROW <= row <= GRASS_ROW + 1 and abs(column - middle) <= 4:
            return key
    return STRAY_CLICK


# ---- Starting and stopping -----------------------------------------------------------


class Parser(argparse.ArgumentParser):
    """A parser whose errors cannot send control codes to the terminal."""

    def error(self, message: str) -> NoReturn:
        """Print the usage and the message, and exit."""
        super().error("".join(c if c.isprintable() else repr(c)[1:-1] for c in message))


def set_up() -> bool:
    """Obey the command line, and return True if it asks for hints."""
    os.environ["PYTHON_COLORS"] = "0"  # Python 3.14 would print help in yellow.
    about = "Move the balls to match a secret code. Stuck? The ? key gives you a peek."
    parser = Parser(description=about)
    add = parser.add_argument
    add("--seed", type=int, metavar="N", help="draw the same codes every time")
    add("--hints", action="store_true", help="say how many balls are right")
    add("--plain", action="store_true", help="play line by line")
    options = parser.parse_args()
    random.seed(options.seed)
    if at_terminal() and not options.plain and can_move_cursor():
        open_screen()
    return bool(options.hints)


def can_move_cursor() -> bool:
    """Return True if curses can draw here. If it cannot start, store a warning."""
    if not HAS_CURSES:
        view.warning = "The full screen needs Python's curses. On Windows, use WSL."
        return False
    try:
        curses.setupterm()
    except curses.error:
        view.warning = (
            f"This machine does not know TERM={os.environ.get('TERM', '')!r}.\n"
            "For the full screen, leave and type: export TERM=xterm-256color"
        )
        return False
    return curses.tigetstr("cup") is not None


def open_screen() -> None:
    """Take over the terminal, with the mouse and colour if it has them."""
    view.screen = curses.initscr()
    curses.noecho()
    curses.cbreak()
    modes = termios.tcgetattr(0)
    modes[0] &= ~termios.IXON  # Otherwise Ctrl-S would freeze the picture until Ctrl-Q.
    termios.tcsetattr(0, termios.TCSANOW, modes)
    curses.def_prog_mode()  # Curses sets these modes again after Ctrl-Z.
    view.screen.nodelay(True)
    curses.mousemask(curses.BUTTON1_PRESSED)
    view.styles[BOLD] = curses.A_BOLD
    with suppress(curses.error):  # Old terminals have one colour and a fixed cursor.
        curses.curs_set(0)
        if not os.environ.get("NO_COLOR"):
            curses.start_color()
            curses.use_default_colors()
            for colour, (rich, basic) in zip(RAINBOW, SHADES):
                curses.init_pair(colour, rich if curses.COLORS == 256 else basic, -1)
                view.styles[colour] = curses.color_pair(colour)


@contextmanager
def clean_exit() -> Iterator[None]:
    """Run the game so that nothing ends in a traceback or a ruined terminal."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGPIPE"):
        if hasattr(signal, name):  # Windows has only the first two.
            action = signal.SIG_DFL if name == "SIGPIPE" else lambda *_: sys.exit()
            signal.signal(getattr(signal, name), action)
    if sys.stdin is None or sys.stdout is None:
        sys.exit()  # There is nobody to play with.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):  # Undecodable bytes become bad input.
            stream.reconfigure(errors="replace", write_through=False)
    was_terminal = os.isatty(1)
    try:
        try:
            yield
        finally:
            if HAS_CURSES:
                with suppress(curses.error):  # There may be no screen, or no terminal.
                    curses.endwin()
            if view.screen or view.printed:  # Not after --help.
                print(f"\nThanks for playing! {view.tally}.")
            sys.stdout.flush()
    except OSError as problem:
        # Python would try the unwritten text again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        # If a terminal has gone or a pipe has closed, nobody is left to tell.
        if not was_terminal and not isinstance(problem, BrokenPipeError):
            sys.exit(f"Cannot write output or read input: {problem}.")


main = clean_exit()(main)  # Done here, so that main() itself can stay plain.

if __name__ == "__main__":
    main()
