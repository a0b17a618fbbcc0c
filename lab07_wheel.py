"""Wheel of Fortune: spin for consonants, buy vowels, and guess the phrase.

A model answer to Swarthmore's CS21 lab 7, on top-down design. It is docs/wheel_basic.py
with the lab's six extensions added, so read that first. Then start at main() and stop
at the appendix, which is a library that you can use without reading it. From there,
ask() is input() in capitals, paint() adds colour, and plain("Café 9!") is "CAFE9".

    phrase    the answer, in capitals: "WE LOVE CS"
    puzzle    what is known of it, as a list of characters: list("-E ---E --")
    used      the letters that have been picked: ["E", "T"]
    player    one person or team: {"name": "Owls", "money": 400, "total": 1500, ...}
    label     what starts a message to a player: "Owls | ", or "" if nobody else plays
    money     a player's dollars in this game; the total adds up the prizes of all games
    turns     the players who are still in this game, with the one playing now first
    wedge     one slice of the wheel: a number of dollars, or words such as "BANKRUPT"
    outcome   what came of a player's choice: PLAYING, MISSED, WON, LOST or GAVE_UP

Exercises. Check each one by running test_wheel_lab.py, which is in tests/wheel.
1. Add a "FREE SPIN" wedge, which pays nothing and keeps the turn. Put it on one of the
   WHEELS, give it a rule in play_wedge(), and try it with --wheel "400,FREE SPIN".
2. Add a "DOUBLE" wedge, which doubles the player's money.
3. Change buy_vowel() to charge half price for a vowel that is not in the phrase.
4. Change main() to add $100 to the prize for each of the 26 letters that nobody used.
"""

from __future__ import annotations  # So that Python 3.9 accepts the type `int | str`.

import csv
import io
import os
import random
import re
import shutil
import sys
import textwrap
import time
import unicodedata
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import cache
from itertools import chain, islice, zip_longest
from pathlib import Path
from statistics import mode
from typing import Any, NoReturn, TypeVar

Player = dict[str, Any]  # Two types, for the annotations.
Wheel = list["int | str"]

VOWELS = list("AEIOU")
CONSONANTS = list("BCDFGHJKLMNPQRSTVWXYZ")
LETTERS = VOWELS + CONSONANTS
VOWEL_PRICE = 250
LEAST_TEAM_PRIZE = 500  # So that a team gains by solving from the clue alone.
MAX_PLAYERS = 3
ALL = "All"  # Real categories are in capitals, so none can clash with this.
BANKRUPT, LOSE_A_TURN = "BANKRUPT", "LOSE A TURN"
WHEELS: dict[str, Wheel] = {
    "easy": [500, 300, 700, 250, 600, 400, 800, 350, 500, 900,
             300, 650, BANKRUPT, 1000, 450, 550, 300, 750, 400, 600,
             250, 500, 850, 350, 700, 450, 550, 400, 650, 300],
    "hard": [900, 500, 2500, BANKRUPT, 700, 1200, 600, 1500, 800, 400, 1000,
             2000, 600, 900, 5000, BANKRUPT, 500, 1500, 700, 1000, 400, 1200],
}  # fmt: skip
SPIN, BUY, SOLVE, QUIT = 1, 2, 3, 4
CHOICES = [SPIN, BUY, SOLVE, QUIT]
MENU = f"1) Spin   2) Buy a vowel (${VOWEL_PRICE})   3) Guess the phrase   4) Quit"
PLAYING, WON, LOST, GAVE_UP = "playing", "won", "lost", "gave up"  # The outcomes.
MISSED = "missed"  # One more outcome: the player stays in, but the turn passes.


def main() -> None:
    """Play Wheel of Fortune until the players leave."""
    settings, category_of = set_up()  # category_of["APPLE PIE"] is "FOOD".
    everyone: list[Player] = []  # All who have played so far.
    order: list[Player] = []  # The players of this game, in their starting order.
    played: list[str] = []  # The phrases of the games so far.
    prepare_for_ctrl_c(everyone)  # It counts as giving up.
    print_rules(settings["teams"])
    while ask_to_play(settings, category_of):
        players = seat_players(everyone, settings)  # Those who play this game.
        order = next_order(order, players)
        turns = order.copy()
        phrase = pick_phrase(category_of, settings["category"], played)
        warn_of_repeats(phrase, played)
        played.append(phrase)
        puzzle = hide_letters(phrase)  # "WE LOVE CS" starts as list("-- ---- --").
        used: list[str] = []
        outcome = PLAYING
        while outcome != WON and len(turns) > 0:
            player = turns[0]
            print_board(category_of[phrase], phrase, puzzle, used, players, turns)
            choice = ask_number("Your choice", len(CHOICES))
            if choice == SPIN:
                outcome = spin(player, make_wheel(settings), phrase, puzzle, used)
            elif choice == BUY:
                outcome = buy_vowel(player, phrase, puzzle, used)
            elif choice == SOLVE:
                outcome = guess_phrase(player, phrase)
            elif choice == QUIT:
                outcome = GAVE_UP
            if is_solved(puzzle, phrase):
                outcome = WON
            turns = next_turns(turns, outcome, settings["teams"])
        if outcome == WON:
            player["money"] = prize(player["money"], settings["teams"])
            player["total"] += player["money"]  # Only the solver keeps anything.
        print_result(phrase, outcome, player, everyone)
    print_goodbye(everyone)


# ---- Taking a turn -------------------------------------------------------------------


def spin(
    player: Player, wheel: Wheel, phrase: str, puzzle: list[str], used: list[str]
) -> str:
    """Spin the wheel and, on dollars, play a consonant. Return the outcome."""
    if not can_pick(CONSONANTS, phrase, used):
        return PLAYING
    wedge = spin_wheel(player, wheel)
    if isinstance(wedge, str):  # Words, such as BANKRUPT, and not dollars.
        return play_wedge(wedge, player)
    letter = ask_letter("consonant", CONSONANTS, used)
    count = play_letter(letter, phrase, puzzle, used)
    player["money"] += wedge * count
    print_count(player, letter, count)
    return PLAYING if count > 0 else MISSED


def buy_vowel(player: Player, phrase: str, puzzle: list[str], used: list[str]) -> str:
    """Sell the player a vowel, and play it. Return the outcome."""
    if not can_pick(VOWELS, phrase, used) or not can_pay(player["money"]):
        return PLAYING
    letter = ask_letter("vowel", VOWELS, used)
    if letter == "":
        return PLAYING
    count = play_letter(letter, phrase, puzzle, used)
    player["money"] -= VOWEL_PRICE
    print_count(player, letter, count)
    return PLAYING if count > 0 else MISSED


def can_pick(letters: list[str], phrase: str, used: list[str]) -> bool:
    """Return True if one of these letters is still hidden. If none is, say so."""
    if any_hidden(letters, phrase, used):
        return True
    if letters == VOWELS:
        print("You cannot buy a vowel: there are none left.")
    else:
        print("You cannot spin: there are no consonants left.")
    return False


def can_pay(money: int) -> bool:
    """Return True if the money is enough for a vowel. If it is not, say so."""
    if money < VOWEL_PRICE:
        print(f"A vowel costs ${VOWEL_PRICE}, and you have only ${money}.")
    return money >= VOWEL_PRICE


def spin_wheel(player: Player, wheel: Wheel) -> int | str:
    """Pick a random wedge, show it, and return it."""
    stop = random.randrange(len(wheel))
    print_spin(wheel, stop)
    wedge = wheel[stop]
    if isinstance(wedge, str):
        print(paint(f"{player['label']}The wheel stops on {wedge}!", "red"))
    else:
        print(f"{player['label']}The wheel stops on ${wedge:,}.")
    return wedge


def play_wedge(wedge: str, player: Player) -> str:
    """Obey a wedge of words, and return the outcome."""
    if wedge == BANKRUPT:
        player["money"] = 0
        return LOST
    if wedge == LOSE_A_TURN:
        return MISSED
    # The rule for a new kind of wedge goes here.
    print(f"There is no rule for {wedge} yet. Add one to play_wedge().")
    return PLAYING


def guess_phrase(player: Player, phrase: str) -> str:
    """Ask for the whole phrase. Return WON, LOST or, after no guess, PLAYING."""
    while True:
        guess = ask("What is the phrase? ")
        if guess == "":
            print("No guess, so nothing is lost.")
            return PLAYING
        if count_letters(guess) == 0:
            print("That has no letters in it. Type the phrase, or Enter to go back.")
        elif count_letters(guess) == 1 and count_letters(phrase) > 1:
            print("That is one letter. Type the whole phrase, or Enter to go back.")
        elif same_phrase(guess, phrase):
            return WON
        else:
            for line in wrap(f'{player["label"]}Sorry, "{guess}" is not the phrase.'):
                print(paint(line, "red"))
            return LOST


# ---- The rules, which never print or read --------------------------------------------


def pick_phrase(category_of: dict[str, str], category: str, played: list[str]) -> str:
    """Return a random phrase of the category, from among the least played."""
    pool: list[str] = []
    fewest = len(played)  # No phrase has been played more often than this.
    for phrase in category_of:
        if category in [ALL, category_of[phrase]]:
            if played.count(phrase) < fewest:
                fewest = played.count(phrase)
                pool = []
            if played.count(phrase) == fewest:
                pool.append(phrase)
    return random.choice(pool)


def hide_letters(phrase: str) -> list[str]:
    """Return the puzzle for a phrase: its characters, with a dash for each letter."""
    return ["-" if plain(char) in LETTERS else char for char in phrase]


def play_letter(letter: str, phrase: str, puzzle: list[str], used: list[str]) -> int:
    """Add the letter to used and to puzzle. Return how often it appears."""
    used.append(letter)
    count = 0
    for place in range(len(phrase)):
        if plain(phrase[place]) == letter:  # plain() lets E reveal É too.
            puzzle[place] = phrase[place]
            count += 1
    return count


def prize(money: int, teams: bool) -> int:
    """Return what a player with this much money wins by solving the phrase."""
    return max(money, LEAST_TEAM_PRIZE) if teams else money


def make_wheel(settings: dict[str, Any]) -> Wheel:
    """Return the wheel's wedges. For several players, a named wheel has LOSE A TURN."""
    name = settings["wheel"]
    if name in WHEELS and settings["players"] > 1:
        return WHEELS[name] + [LOSE_A_TURN]
    if name in WHEELS:
        return WHEELS[name]
    wheel: Wheel = []
    for wedge in name.split(","):  # The name is a list, such as "400,BANKRUPT".
        wheel.append(int(wedge) if wedge.isdigit() else wedge)
    return wheel


def seat_players(everyone: list[Player], settings: dict[str, Any]) -> list[Player]:
    """Return the players of a new game, with no money. Add new ones to everyone."""
    while len(everyone) < settings["players"]:
        name = settings["names"][len(everyone)]
        everyone.append({"name": name, "money": 0, "total": 0})
    for player in everyone:
        player["label"] = player["name"] + " | " if len(everyone) > 1 else ""
        player["money"] = 0
    return everyone[: settings["players"]]


def next_order(order: list[Player], players: list[Player]) -> list[Player]:
    """Return the order for a new game, so that the players take turns to go first."""
    if len(order) != len(players):  # A new group starts with its first player.
        return players
    return order[1:] + order[:1]


def next_turns(turns: list[Player], outcome: str, teams: bool) -> list[Player]:
    """Return who is still in, and in what order, after the first player's outcome."""
    if outcome == MISSED or (teams and outcome == LOST):
        return turns[1:] + turns[:1]  # The player goes to the back of the line.
    if teams and outcome == GAVE_UP:
        return []  # No team is ever out alone, so quitting ends the game for all.
    if outcome in [LOST, GAVE_UP]:
        return turns[1:]  # The player is out of this game.
    return turns


def any_hidden(letters: list[str], phrase: str, used: list[str]) -> bool:
    """Return True if one of these letters is in the phrase and has not been used."""
    hidden = 0
    for letter in plain(phrase):
        if letter in letters and letter not in used:
            hidden += 1
    return hidden > 0


def is_solved(puzzle: list[str], phrase: str) -> bool:
    """Return True if no letter is still hidden."""
    return puzzle == list(phrase)


def count_letters(text: str) -> int:
    """Return how many letters from A to Z text has, with or without an accent."""
    return len([char for char in plain(text) if char in LETTERS])


def same_phrase(guess: str, phrase: str) -> bool:
    """Return True if guess spells phrase; an & may be typed as AND.

    >>> same_phrase("  dont panic ", "DON'T PANIC!")
    True
    """
    if spells(guess, phrase):
        return True
    return spells(guess.replace("&", "AND"), phrase.replace("&", "AND"))


def spells(guess: str, phrase: str) -> bool:
    """Return True if guess has the phrase's letters. It may leave out any digit."""
    rest = plain(guess)
    for char in plain(phrase):
        if rest.startswith(char):
            rest = rest[1:]
        elif char in LETTERS:
            return False
    return rest == ""


# ---- Asking --------------------------------------------------------------------------


def ask_to_play(settings: dict[str, Any], category_of: dict[str, str]) -> bool:
    """Let the players change the settings. Return True to play and False to leave."""
    while True:
        print("\n" + paint("*** WHEEL OF FORTUNE ***", "bold"))
        print("  1) Play (or press Enter)")
        print("  2) Category:", settings["category"])
        print("  3) Players: ", settings["players"])
        print("  4) Wheel:   ", settings["wheel"])
        print("  5) Leave")
        answer = ask("Your choice (1-5)? ")
        if answer in ["1", ""]:
            scroll_away()
            return True
        if answer == "2":
            settings["category"] = choose("Category", [ALL] + categories(category_of))
        elif answer == "3" and settings["teams"]:
            print("The players are the teams. To change them, use --teams.")
        elif answer == "3":
            settings["players"] = ask_number("How many players", MAX_PLAYERS)
        elif answer == "4":
            settings["wheel"] = choose("Wheel", list(WHEELS))
        elif answer == "5":
            return False
        else:
            print("That is not a choice. Type a number from 1 to 5.")


def choose(question: str, options: list[str]) -> str:
    """List the options by number, and return the one that the player picks."""
    print_numbered(options)
    number = ask_number(question, len(options))
    return options[number - 1]


def ask_number(question: str, highest: int) -> int:
    """Return a number from 1 to highest, asking until the player gives one."""
    while True:
        answer = ask(f"{question} (1-{highest})? ")
        for number in range(1, highest + 1):
            if answer == str(number):
                return number
        if answer == "":
            print(f"You typed nothing. Type a number from 1 to {highest}.")
        else:
            print(f"That is not a choice. Type a number from 1 to {highest}.")


def ask_letter(kind: str, allowed: list[str], used: list[str]) -> str:
    """Return an unused letter of the right kind, or "" for no vowel after all."""
    while True:
        answer = ask(f"Which {kind}? ")
        letter = plain(answer)
        if answer == "" and allowed == VOWELS:
            print("No vowel, so nothing is spent.")
            return ""
        if answer == "":
            print(f"You typed nothing. Type one {kind}.")
        elif not letter.isalpha():
            print("That is not a letter from A to Z.")
        elif len(letter) > 1:
            print("One letter at a time, please.")
        elif letter not in allowed:
            print(f"{letter} is not a {kind}.")
        elif letter in used:
            print(f"{letter} has already been used.")
        else:
            return letter


# ---- Printing ------------------------------------------------------------------------


def print_rules(teams: bool) -> None:
    """Print how to play."""
    print_wrapped(
        "Find the hidden phrase. On your turn, spin the wheel and name a consonant: "
        f"each one in the phrase pays what you spun. A vowel costs ${VOWEL_PRICE}."
    )
    risks = (
        "Go bankrupt or guess the phrase wrong, and you are out with nothing. "
        "With friends, a missed letter ends your turn."
    )
    if teams:
        risks = (
            f"You win at least ${LEAST_TEAM_PRIZE}. A miss or a wrong guess ends "
            "your turn. BANKRUPT takes your money too."
        )
    print_wrapped("Solve the phrase to keep your money. " + risks)


def warn_of_repeats(phrase: str, played: list[str]) -> None:
    """Say so if this phrase is a repeat, and the last one was not."""
    if phrase in played and played.count(played[-1]) == 1:
        print("No new phrase is left to pick, so they start to repeat.")


def print_board(
    category: str,
    phrase: str,
    puzzle: list[str],
    used: list[str],
    players: list[Player],
    turns: list[Player],
) -> None:
    """Print the puzzle, the money, the letters used and the four choices."""
    lines = money_lines(players, turns)
    lines.append("Letters used: " + (" ".join(sorted(used)) or "none"))
    if not any_hidden(CONSONANTS, phrase, used):
        lines.append("There are no consonants left.")
    if not any_hidden(VOWELS, phrase, used):
        lines.append("There are no vowels left.")
    if len(players) > 1:
        lines.append(paint(f"{turns[0]['name']}, it is your turn.", "green"))
    lines.append(MENU)
    show_board(category, phrase, puzzle, lines)


def money_lines(players: list[Player], turns: list[Player]) -> list[str]:
    """Return a line about each player's money. With several, it has the total too."""
    if len(players) == 1:
        return [f"Potential winnings: ${players[0]['money']:,}"]
    rows = []
    for player in players:
        status = "Out of this game"
        if player in turns:
            status = f"This game: ${player['money']:,}"
        rows.append([player["name"], status, f"Total: ${player['total']:,}"])
    return line_up(rows)


def print_count(player: Player, letter: str, count: int) -> None:
    """Say whether the player's letter is in the phrase, and how many times."""
    if count == 0:
        print(paint(f"{player['label']}Sorry, there is no {letter}.", "red"))
    else:
        times = "once" if count == 1 else f"{count} times"
        print(paint(f"{player['label']}Yes! {letter} appears {times}.", "green"))


def print_result(
    phrase: str, outcome: str, player: Player, everyone: list[Player]
) -> None:
    """Print the phrase, the prize and the totals, given who played last."""
    finish_board(outcome)
    if outcome == WON:
        print("\nSolved! The phrase was:\n" + paint(phrase, "bold"))
        print(paint(f"{player['label']}You win ${player['money']:,}!", "green"))
    else:
        print("\nThe phrase was:\n" + paint(phrase, "bold"))
        print("You win nothing." if len(everyone) == 1 else "Nobody wins anything.")
    print_totals(everyone)


def print_totals(everyone: list[Player]) -> None:
    """Print the running total of everyone who has played."""
    rows = []
    for player in everyone:
        total = f"Running total: ${player['total']:,}"
        rows.append([player["name"], total] if len(everyone) > 1 else [total])
    print("\n".join(line_up(rows)))


def print_goodbye(everyone: list[Player]) -> None:
    """Thank the players and, if several have played, name the overall winner."""
    best = 0
    for player in everyone:
        best = max(best, player["total"])
    names = []
    for player in everyone:
        if player["total"] == best:
            names.append(player["name"])
    if len(everyone) > 1 and best > 0:
        title = "Overall winner" if len(names) == 1 else "Overall winners, tied"
        print(paint(f"\n{title}: {' and '.join(names)}, with ${best:,}!", "green"))
    print("\nThanks for playing!")


# ==== Appendix: the library that the game uses ========================================

# ---- Text ----------------------------------------------------------------------------

STRAIGHTENED = str.maketrans("‘’´“”–—\xa0", "'''\"\"-- ")
SPELLED_OUT = str.maketrans({"Æ": "AE", "Œ": "OE", "Þ": "TH"})
UNSTROKED = str.maketrans("ØŁĐÐĦ", "OLDDH")  # Unicode has no accent to take off these.
LETTER_OR_DIGIT = {"Lu", "Ll", "Lt", "Nd", "No"}  # Unicode's kinds. ™ and º are not.


def plain(text: str) -> str:
    """Return only the letters A to Z and digits of text: "Café 9" gives "CAFE9"."""
    if not text.isascii():
        text = "".join(c for c in text if unicodedata.category(c) in LETTER_OR_DIGIT)
        text = capitals(text).translate(UNSTROKED)
    return re.sub("[^A-Z0-9]+", "", text.upper())


def capitals(text: str) -> str:
    """Return text in capitals, with ﬁ as FI, and with É as E and then an accent."""
    return unicodedata.normalize("NFKD", text).upper().translate(SPELLED_OUT)


def tidy(text: str) -> str:
    """Return text with single spaces, nothing unprintable, and A to Z in capitals."""
    if text.isascii() and text.isprintable():  # Most text can skip the slow part.
        return " ".join(text.upper().split())
    text = unicodedata.normalize("NFC", "".join(map(tidy_character, text)))
    return " ".join(text.split())


@cache
def tidy_character(char: str) -> str:
    """Return the capital of a letter that the game hides. Leave ½, π and µ alone."""
    if plain(char).isalpha():
        return capitals(char)
    return char.translate(STRAIGHTENED) if char.isprintable() or char.isspace() else ""


def has_letters(text: str) -> bool:
    """Return True if tidied text has a letter to hide. It is quick, for long files."""
    return bool(re.search("[A-Z]", text) or re.search("[A-Z]", plain(text)))


def line_up(rows: list[list[str]], gap: str = " | ") -> list[str]:
    """Return each row as a line, with its cells in columns that line up."""
    widths = [max(map(width_of, column)) for column in zip(*rows)]
    lines = []
    for row in rows:
        cells = [
            cell + " " * (room - width_of(cell)) for cell, room in zip(row, widths)
        ]
        lines.append(gap.join(cells).rstrip())
    return lines


def width_of(text: str) -> int:
    """Return how many columns text takes on a terminal."""
    return sum(1 + is_wide(char) for char in text if not unicodedata.combining(char))


def is_wide(text: str) -> bool:
    """Return True if text has a character that takes two columns, as Chinese does."""
    return "W" in map(unicodedata.east_asian_width, text)


def escaped(text: str) -> str:
    """Return text with any control codes spelled out, so that it is safe to print."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


# ---- The terminal --------------------------------------------------------------------

# These show on white and on black. A tile has the two colours swapped.
STYLES = {"bold": "1", "tile": "1;7", "red": "31", "green": "38;5;28"}
COLOURS = ["red", "green"]  # NO_COLOR turns off these styles, and no others.


def on_terminal() -> bool:
    """Return True if input and output are a real terminal that knows escape codes."""
    # IDLE and Thonny put in streams of their own, whose isatty() wrongly says True.
    is_real = sys.stdout is sys.__stdout__ and os.isatty(0) and os.isatty(1)
    return is_real and os.environ.get("TERM") != "dumb"


def paint(text: str, style: str) -> str:
    """Return text in one of the STYLES, or unchanged if that is not to be used."""
    if on_terminal() and not (style in COLOURS and os.environ.get("NO_COLOR")):
        return f"\033[{STYLES[style]}m{text}\033[0m"
    return text


def ask(question: str) -> str:
    """Return the player's answer, tidied. During a game, show the board first."""
    while True:
        if board and on_terminal():
            print_at_top(draw_board())
        sys.stdout.flush()  # input() would hide a failure to write.
        answer = input(question)
        if board:
            clear_screen()
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            print(tidy(answer))  # A pipe does not echo what is typed.
        # Without readline an arrow key types a code, which would spoil a right guess.
        if "\033" not in answer and "\N{REPLACEMENT CHARACTER}" not in answer:
            return tidy(answer)
        print("That had an arrow key or an unreadable character. Please type it again.")


def wrap(text: str, width: int = sys.maxsize) -> list[str]:
    """Return text broken between words, to fit both this width and the terminal."""
    width = min(width, shutil.get_terminal_size().columns)
    strict = on_terminal()  # There, a line that overflowed would displace the board.
    if strict and is_wide(text) and width_of(text) > width:
        width //= 2
    width = max(1, width)
    return textwrap.wrap(text, width, break_long_words=strict, break_on_hyphens=False)


def print_wrapped(text: str) -> None:
    """Print a paragraph."""
    print(*wrap(text, 78), sep="\n")


def print_numbered(names: list[str]) -> None:
    """Print the names with a number each, several to a line if they are short."""
    cells = [f"{number:3}) {name:20} " for number, name in enumerate(names, 1)]
    room = shutil.get_terminal_size().columns // len(max(cells, key=len))
    across = max(1, min(room, 3)) if max(map(len, names)) <= 20 else 1
    for start in range(0, len(cells), across):
        print(*wrap("".join(cells[start : start + across])), sep="\n")


def clear_screen() -> None:
    """Erase the screen, if this is a terminal."""
    if on_terminal():  # The top line goes last, or tmux would save every screenful.
        print("\033[2H\033[J\033[H\033[K", end="")


def scroll_away() -> None:
    """Empty the screen by scrolling, so that the terminal keeps what was on it."""
    if on_terminal():
        print("\n" * (shutil.get_terminal_size().lines - 1) + "\033[H", end="")


def print_at_top(lines: list[str]) -> None:
    """Print lines above what is on the screen or, if it is too small, below."""
    text, height = "\n".join(lines), len(lines)
    if height + PROMPT_LINES > shutil.get_terminal_size().lines:
        print(text)
    else:  # Move down; save the cursor; insert lines at the top; restore the cursor.
        print("\n" * height + f"\0337\033[H\033[{height}L{text}\0338", end="")


def animate(frames: list[list[str]]) -> None:
    """Show each frame alone on the screen, ever more slowly, and then erase it."""
    for number, lines in enumerate(frames):
        clear_screen()
        print("\n".join(lines), flush=True)
        time.sleep(0.01 + 0.35 / (len(frames) - number))
    drop_typing()
    clear_screen()


def drop_typing() -> None:
    """Forget the keys that have been typed ahead, so that they answer no question."""
    with suppress(ImportError):
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)


# ---- The board and the wheel ---------------------------------------------------------

WHEEL_PICTURE = r"""
                              \ /
                   ____.-------V-------.____
           __..--''     \{2:^13}/     ''--..__
       _.-'{1:^14}\           /{3:^14}'-._
     .' ''--..__          \         /          __..--'' '.
    /{0:^11}''--..__   \  .-.  /   __..--''{4:^11}\
   '------------------------'( $ )'------------------------'
"""
WINNER = "* * * * * * * *   W I N N E R !   * * * * * * * *"
HIDDEN = "\0"  # Stands for a hidden letter, as a dash could be a real hyphen.
PROMPT_LINES = 3  # The lines kept free under the board, for messages and a question.
RESULT_LINES = 12  # The lines that a result and the menu take, besides the totals.
board: dict[str, Any] = {}  # What show_board() was told. It is empty between games.


def show_board(category: str, phrase: str, puzzle: list[str], lines: list[str]) -> None:
    """Print the puzzle over these lines. On a terminal, ask() does so every time."""
    text = "".join(HIDDEN if a == "-" != b else a for a, b in zip(puzzle, phrase))
    title = wrap(f"Category: {category}") if category else []
    board.update(phrase=phrase, title=title, text=text, lines=lines)
    if not on_terminal():
        print("", *title, *draw_row(text, gap=""), *lines, sep="\n")


def draw_board() -> list[str]:
    """Return the lines of the board, for a terminal."""
    below = list(chain(*map(wrap, board["lines"])))
    spare = len(board["title"] + below) + PROMPT_LINES
    return [*board["title"], *draw_tiles(board["text"], ":::", spare), *below]


def draw_tiles(text: str, filler: str, spare: int) -> list[str]:
    """Return the puzzle as tiles or, if that leaves too few lines spare, as a row."""
    columns, height = shutil.get_terminal_size()
    across = min((columns - 2) // 4, 20)
    rows = wrap(text, across)
    longest, needed = max(map(len, text.split())), 2 * len(rows) + 1 + spare
    if longest > across or needed > height or is_wide(text):
        return draw_row(text, gap=" ")
    tiles = {" ": paint(filler, "green"), HIDDEN: paint("   ", "tile")}
    lines = [edge := "+---" * across + "+"]
    for row in rows:
        cells = [tiles.get(c) or paint(f" {c} ", "tile") for c in row.center(across)]
        lines += [f"|{'|'.join(cells)}|", edge]
    return lines


def draw_row(text: str, gap: str) -> list[str]:
    """Return the puzzle with a dash for each hidden letter, and a ~ for a hyphen."""
    width = (shutil.get_terminal_size().columns - 5) // (1 + len(gap))
    rows = wrap(text.replace("-", "~").replace(HIDDEN, "-"), width)
    note = "    (~ is a hyphen)" if "-" in text else ""
    return ["", *["    " + paint(gap.join(row), "bold") for row in rows], note]


def finish_board(outcome: str) -> None:
    """Stop showing the board. After a win on a terminal, show it solved instead."""
    phrase = board["phrase"]
    board.clear()
    if outcome == WON and on_terminal():
        animate([draw_tiles(phrase, filler, 1) for filler in ["$ $", " * "] * 3])
        spare = RESULT_LINES + len(interrupted["everyone"])
        print(*draw_tiles(phrase, "$ $", spare), sep="\n")
        print(paint(WINNER, "green"), end="")  # The result starts with a new line.


def print_spin(wheel: Wheel, stop: int) -> None:
    """Turn the wheel until it rests at stop. Leave it there if the board has room."""
    picture = draw_wheel(wheel, stop)
    columns, height = shutil.get_terminal_size()
    if on_terminal():
        if max(map(len, picture)) >= columns:
            return  # The picture would wrap into a mess.
        lines = draw_board()
        puzzle = lines[: -len(board["lines"])]
        animate([puzzle + draw_wheel(wheel, top) for top in range(stop - 16, stop + 1)])
        if len(lines + picture) + PROMPT_LINES > height:
            return
    print(*picture, sep="\n")


def draw_wheel(wheel: Wheel, top: int) -> list[str]:
    """Return the upper half of the wheel, with wedge number top at the pointer."""
    wedges = [wheel[place % len(wheel)] for place in range(top - 2, top + 3)]
    names = [f"${wedge:,}" if isinstance(wedge, int) else wedge for wedge in wedges]
    return WHEEL_PICTURE.format(*names).splitlines()


# ---- Reading a phrase file in a known layout; a ValueError says what is wrong --------

# A layout is the separator between a file's columns, and the role of each: phrase,
# category or skip. A header is a row of column names, and a title is any row above it.
# A heading, such as [Food], gives the category of the lines below it.
Layout = tuple[str, list[str]]
Rows = dict[int, list[str]]  # Each row's line number, and its cells.
Notes = dict[int, str]  # Line numbers, each with a heading or a reason to skip it.
Entry = tuple[int, str, str]  # A line number, a phrase and its category.

WHOLE_LINES: Layout = ("", ["phrase"])
BY_COLUMN: Layout = ("", ["columns"])  # Each column has its category at the top.
TABLE_SEPARATORS = ["\t", "|", ";", ","]  # Their cells may be quoted.
HEADER = "title or header"  # A reason to skip a line.
TOP_ROWS = 10  # How far down a table its header may be.
MAX_BYTES = 20_000_000
SHORT_MENU = 50  # Names with this many characters between them are easy to list.
COLUMN_NAMES = {  # What a header may call each column, best first. Plurals count too.
    "phrase": "PUZZLE PHRASE CORRECTANSWER ANSWER SOLUTION WORD TEXT TERM FRASE "
    "PALABRA PALAVRA PAROLA PAROLE MOT WORT WORTER RATSEL WOORD WOORDEN",
    "category": "CATEGORY CATEGORIE CATEGORIA KATEGORIE KATEGORIEN KATEGORIA TOPIC "
    "THEME TEMA THEMA THEMEN CLUE HINT QUESTION DEFINITION MEANING DESCRIPTION",
}
AS_UTF_8 = 'save it as UTF-8 text or, from a spreadsheet, as "CSV UTF-8"'
REFUSALS = {  # A pattern that no phrase file may hold, and the message if one does.
    r"\A\s*\Z": "it is empty",
    r"\APK\x03\x04": "it is a zipped file, such as .xlsx or .docx; " + AS_UTF_8,
    r"[\udc80-\udcff]": "line {} is not UTF-8; " + AS_UTF_8,  # An undecoded byte.
    r'\A\s*(\{|\[\s*["{\[\]])': "it looks like JSON or RTF; save it as plain text",
    r"(?i)</html>\s*\Z": "it holds HTML; save it as plain text",
    r"[\0\033]": "line {} has control codes; " + AS_UTF_8,
    r"(?m)^.{2001}": "line {} is over 2,000 characters",
}
COMMENT = re.compile(r'\s*(#|```|sep=.$|[^\w"]*$)')  # So is any line with no words.
RULED_LINE = re.compile(r"(?=.*--)(?=.*\|)[-|:\s]*$")  # Markdown's |---|---|
LIST_MARK = re.compile(r"^\s*(\d+[.)]|[-*•])\s")  # The "1. " or "- " of a typed list.
HEADING = re.compile(r'[\s"]*\[([^]]*)\][\s",;:]*(#.*)?$')  # [Food]
COLON_HEADING = re.compile(r'("?)([^]:"]+):\s*\1[\s,;]*$')  # Food:
NAMED_HEADING = re.compile(
    r'(?i)\s*("?)(?:category|topic|theme)\s*:(.*\w.*?)\1[\s,;]*$'
)


def read_lines(path: str) -> list[str]:
    """Return the lines of a phrase file."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as problem:
        raise ValueError(str(problem.strerror).lower()) from None
    if len(data) > MAX_BYTES:
        raise ValueError(f"it is over {MAX_BYTES // 1_000_000} MB")
    text = "\n".join(data.decode("utf-8-sig", "surrogateescape").splitlines())
    for pattern, message in REFUSALS.items():
        if match := re.search(pattern, text):
            raise ValueError(message.format(text.count("\n", 0, match.start()) + 1))
    return text.split("\n")


def parse_phrases(
    lines: list[str], layout: Layout, start: int = 1
) -> tuple[dict[str, str], str]:
    """Return the category of each phrase from line start on, and a report."""
    if layout == BY_COLUMN:
        entries, skipped = read_columns(lines)
    else:
        entries, skipped = read_rows(lines, layout, start)
    if not entries and HEADER in skipped.values():
        raise ValueError("it has only a header, and no phrases")
    found: dict[str, tuple[str, str]] = {}
    spelling: dict[str, str] = {}  # How each category was first typed.
    part = "in part: " if layout == BY_COLUMN else ""  # There, lines have many phrases.
    for number, phrase, category in entries:
        key = phrase.upper().replace(" ", "").rstrip(".…!?")  # Its repeats share this.
        if not has_letters(phrase):
            skipped[number] = part + "no phrase with a letter from A to Z"
        elif key in found:
            skipped[number] = part + "repeated"
        else:
            found[key] = phrase, spelling.setdefault(category.upper(), category)
    if not found:
        raise ValueError("it has no phrases with letters from A to Z")
    return dict(found.values()), describe(len(found), skipped)


def read_rows(
    lines: list[str], layout: Layout, start: int
) -> tuple[list[Entry], Notes]:
    """Return the entries of a file with a phrase to a row, and the lines skipped."""
    separator, roles = layout
    rows, headings, skipped = split_rows(lines, separator)
    wide = [row for row in rows.values() if len(row) > 1]
    if rows and max(map(len, rows.values())) < len(roles):
        raise ValueError(f"no line has the {len(roles)} columns that --layout names")
    # "| a | b |" has a blank before its first bar. Skip that, unless the layout does.
    is_markdown = separator == "|" and most(not row[0].strip() for row in wide)
    if is_markdown and (roles[0] != "skip" or len(roles) == len(wide[0]) - 2):
        roles = ["skip", *roles]
    start = max(start, find_header(rows, separator, roles, skipped) + 1)
    entries, heading = [], ""
    for number in range(1, len(lines) + 1):
        heading = headings.get(number, heading)
        if number not in rows or number in skipped:
            continue
        if number < start:
            skipped[number] = HEADER
        elif len(rows[number]) <= roles.index("phrase"):
            skipped[number] = "too few columns"
        else:
            entries.append((number, *read_row(rows[number], separator, roles, heading)))
    return entries, skipped


def read_row(
    row: list[str], separator: str, roles: list[str], heading: str = ""
) -> tuple[str, str]:
    """Return a row's phrase and category. Extra cells are a part of the phrase."""
    row = rejoin(row, separator, len(roles))
    if len(row) > len(roles) and separator not in ("\t", "|"):  # Those are never text.
        start = roles.index("phrase")
        end = start + 1 + len(row) - len(roles)
        row = [*row[:start], separator.join(row[start:end]), *row[end:]]
    cells = dict(zip(roles, row))
    category = tidy_category(cells["category"]) if "category" in cells else heading
    return tidy_cell(cells["phrase"]), category


def read_columns(lines: list[str]) -> tuple[list[Entry], Notes]:
    """Return the entries under each column's category, and the lines skipped."""
    separator = max(TABLE_SEPARATORS, key=lambda mark: sum(mark in s for s in lines))
    rows, headings, skipped = split_rows(lines, separator)
    if headings and not any(row[1:] for row in rows.values()):
        return read_rows(lines, WHOLE_LINES, 1)  # It is one column, under a heading.
    top = min(top_rows(rows), default=0)
    skipped.update({number: HEADER for number in rows if number <= top})
    names = dict(enumerate(map(tidy_category, rows.get(top, []))))
    columns: dict[int, list[Entry]] = {}
    for number in [number for number in rows if number not in skipped]:
        for place, cell in enumerate(rejoin(rows[number], separator, len(names))):
            if phrase := tidy_cell(cell):
                entry = number, phrase, names.get(place, "")
                columns.setdefault(place, []).append(entry)
    return list(chain(*[columns[place] for place in sorted(columns)])), skipped


def split_rows(lines: list[str], separator: str) -> tuple[Rows, Notes, Notes]:
    """Return a file's rows, its headings, and the lines to skip."""
    rows: Rows = {}
    headings: Notes = {}
    skipped: Notes = {}
    numbered = enumerate(lines, start=1)
    for number, line in numbered:
        if is_comment(line, separator):
            if line.strip():
                skipped[number] = "comment or no words"
            is_top = number - 1 in rows and (number < 3 or "|" not in lines[number - 3])
            if separator == "|" and RULED_LINE.match(line) and is_top:
                skipped[number - 1] = HEADER  # The first row of a Markdown table.
        elif "[" in line and (match := HEADING.match(LIST_MARK.sub("", line))):
            headings[number] = tidy_category(match[1])
        elif ":" in line and (name := colon_heading(line, separator)):
            headings[number], skipped[number] = name, "taken as a heading"
        elif separator in TABLE_SEPARATORS:
            rows[number] = split_cells(number, line, separator, numbered)
            if rows[number][0] == "#":  # As in #,French,English
                skipped[number] = HEADER
        else:
            line = LIST_MARK.sub("", line).translate(STRAIGHTENED)
            if separator == "(":  # The closing bracket is a part of the separator.
                line = re.sub(r"\(([^()]*)\)\s*$", r"(\1", line)
            rows[number] = line.split(separator) if separator else [line]
    return rows, headings, skipped


def is_comment(line: str, separator: str) -> bool:
    """Return True for a line such as "# Verbs, 2", but not for the row "#if,a test"."""
    if separator in TABLE_SEPARATORS and line.startswith("#"):
        return not re.match(rf"#(\S*[{separator}]|\S.*[{separator}](?! )).*\w", line)
    return bool(COMMENT.match(line))


def colon_heading(line: str, separator: str) -> str:
    """Return FOOD for the line "Food:" or "Category: Food", and "" for any other."""
    match = COLON_HEADING.match(LIST_MARK.sub("", line))
    # Where colons split the columns, "Theme: Jaws" and "Category: Phrase" are rows.
    roles = named_roles(line.split(":")) if separator == ":" else []
    if not roles or (plain(line).startswith("CATEGORY") and "phrase" not in roles):
        match = match or NAMED_HEADING.match(line)
    if not match or (separator and separator in match[2]):
        return ""
    return tidy_category(match[2])


def split_cells(
    number: int, line: str, separator: str, later: Iterator[tuple[int, str]]
) -> list[str]:
    """Return the cells of a table's line. A quoted cell may run on to later lines."""
    if '"' not in line:
        return line.rstrip(" ").split(separator)
    # In `"HI" SAID BO`, make the first quote curly, so that csv keeps it as text.
    quote = f'"(?<![^{separator}]")(?=[^"{separator}][^"]*"[^"{separator}])'
    rest = chain([(number, re.sub(quote, "“", line.rstrip(" ")))], later)
    ended = (text.rstrip(" ") + "\n" for _, text in rest)
    try:
        return next(csv.reader(ended, delimiter=separator, strict=True))
    except csv.Error:
        raise ValueError(f"line {number} has a stray quotation mark") from None


def rejoin(row: list[str], separator: str, width: int = 0) -> list[str]:
    """Rejoin cells such as "PARIS, FRANCE", unless the row would then miss a width."""
    if separator not in (",", ";") or len(row) <= width:
        return row
    text = "\0".join(row).rstrip("\0")  # No cell has a NUL, so it can mark the splits.
    splits = r"\0(?= )|(?<=\d)\0(?=\d{3}\b)" if separator == "," else r"\0(?= )"
    cells = re.sub(splits, separator, text).split("\0")
    return cells if width in (0, len(cells)) else row


def find_header(rows: Rows, separator: str, roles: list[str], skipped: Notes) -> int:
    """Return the line number of a table's header, or 0 if it has none."""
    top = top_rows(rows) if separator else []
    headers = [number for number in top if is_header(rows[number])]
    if headers or not top:
        return min(headers, default=0)
    # The first row may name just one column, where the layout has it. A name is unique.
    row = rows[top[0]]
    agrees = any(a == b != "skip" for a, b in zip(named_roles(row), roles))
    if agrees and separator in TABLE_SEPARATORS and "?" not in "".join(row):
        cells = {(place, cell) for place, cell in enumerate(row) if cell.strip()}
        if sum(not cells.isdisjoint(enumerate(other)) for other in rows.values()) == 1:
            return top[0]
    return top[0] if top[0] in skipped else 0


def top_rows(rows: Rows) -> list[int]:
    """Return the line numbers of the top rows with several cells, or else the first."""
    top = list(islice(rows, TOP_ROWS))
    return [n for n in top if sum(c.strip() != "" for c in rows[n]) > 1] or top[:1]


def is_header(row: list[str]) -> bool:
    """Return True if the row names both a phrase column and a category column."""
    return {"phrase", "category"} <= set(named_roles(row))


def named_roles(row: list[str]) -> list[str]:
    """Return the roles that a row names: ["No", "Word"] gives ["skip", "phrase"]."""
    names = [plain(cell).removesuffix("S") for cell in row]
    roles = ["skip"] * len(row)
    for role, known in COLUMN_NAMES.items():
        if places := [names.index(name) for name in known.split() if name in names]:
            roles[places[0]] = role
    return roles


def tidy_cell(text: str) -> str:
    """Return text tidied, without the quotes and separators that a spreadsheet adds."""
    text = tidy(text).rstrip(",; ")
    if text.startswith('"') and re.fullmatch('"([^"]|"")*"', text):
        return text[1:-1].replace('""', '"').strip()
    return text


def tidy_category(text: str) -> str:
    """Return a category's name, the same however it was typed."""
    return tidy_cell(text).strip("[].: ")


def most(answers: Iterable[object]) -> bool:
    """Return True if over half of the answers are true."""
    votes = Counter(map(bool, answers))
    return votes[True] > votes[False]


def describe(count: int, skipped: Notes) -> str:
    """Return what came of reading a file, giving no puzzle away."""
    report = f"{count:,} phrase{'s' if count > 1 else ''}."
    for reason in dict.fromkeys(skipped[number] for number in sorted(skipped)):
        lines = [number for number in skipped if skipped[number] == reason]
        several = f"{len(lines):,} lines, starting at " if len(lines) > 1 else ""
        report += f" Skipped {several}line {min(lines)} ({reason})."
    return report


def categories(category_of: dict[str, str]) -> list[str]:
    """Return the categories to offer in a menu, in alphabetical order."""
    sizes = Counter([name for name in category_of.values() if name != ""])
    singles = [name for name in sizes if sizes[name] == 1]
    # In a file of words and definitions, each definition is read as a category of one.
    # Leave those out of the menu if they are most of it, and too long to list.
    if len(singles) > len(sizes) / 2 and len("".join(singles)) > SHORT_MENU:
        return sorted([name for name in sizes if sizes[name] > 1])
    return sorted(sizes)


# ---- Finding a file's layout: three cases are clear, and any other is a question -----

Tables = dict[str, Rows]  # Each likely separator, and the rows that it gives.
Readings = dict[str, dict[str, Layout]]  # Each puzzle, its readings, and their layouts.
Choice = TypeVar("Choice")

SAMPLE = 1000  # This many lines are enough to show what most lines are like.
MAX_SEPARATORS, MAX_COLUMNS = 3, 26  # The question offers no more than these.
# A run of symbols between words, such as the --- of a---b.
SYMBOLS = re.compile(r"""(?<=.)(\t|\(|_+|[^\w\s'"()]+)(?=.*\w)""")
WORDS = re.compile(r"\D*[^\W\d]\D*")  # Some letters, and no digits.
CLUE_NAMES = ["CLUE", "HINT", "QUESTION", "DEFINITION", "MEANING", "DESCRIPTION"]
NOT_TITLES = ["ANSWER", "SOLUTION", "TERM", "TEXT"]  # A list may start with these.


def find_layout(name: str, lines: list[str]) -> tuple[Layout, int]:
    """Return the layout of the named file, and the first line to play."""
    tables: Tables = {}
    for separator in shared_symbols(lines)[:MAX_SEPARATORS]:
        rows = table_of(lines, separator)
        if not rows:  # It is a Markdown table with only a header.
            return (separator, ["phrase"]), 1
        for row in islice(rows.values(), TOP_ROWS):
            if is_header(row):  # A header names the columns.
                check_long_rows(lines, rows, separator, row)
                return (separator, named_roles(row)), 1
        roles = [] if tables else repeating_roles(rows, separator)
        if roles and not any(map(HEADING.match, lines)):  # Those name categories too.
            return (separator, roles), 1  # One of two columns repeats a few values.
        if any("".join(row[1:]).strip() for row in rows.values()):
            tables[separator] = rows
    if not tables:  # Nothing splits the lines.
        return WHOLE_LINES, max(titles_of_list(lines), default=0) + 1
    return ask_layout(name, lines, tables)


def check_long_rows(
    lines: list[str], rows: Rows, separator: str, header: list[str]
) -> None:
    """Ask before playing a row with extra cells, if they may be part of its clue."""
    roles = named_roles(header)
    if plain(header[roles.index("category")]).removesuffix("S") not in CLUE_NAMES:
        return  # A category is only a word or two, so the extra cells are the phrase's.
    for number, row in rows.items():
        extra = rejoin(row, separator, len(roles))[len(roles) :]
        if any(extra) and separator in (",", ";"):
            phrase, clue = map(brief, read_row(row, separator, roles))
            reading = f"Guess {phrase}, with the clue {clue}"
            flag = as_flag((separator, roles), lines[number - 1])
            doubt = f"line {number} has more cells than the header"
            if not (sys.stdin.isatty() and is_agreed(doubt, reading)):
                mend = "put quotes round the cell that holds the separator"
                raise ValueError(f"{doubt}; {mend}, or add {flag} for: {reading}")
            return


def is_agreed(doubt: str, reading: str) -> bool:
    """Return True if the user says that a reading of a line is the right one."""
    with redirect_stdout(sys.stdout if sys.stdout.isatty() else sys.stderr):
        print(doubt.capitalize() + ".")
        return pick("Which", {reading: True, "Stop, as that is wrong": False})


def shared_symbols(lines: list[str]) -> list[str]:
    """Return the runs of symbols that are in most lines, or a header. Refuse HTML."""
    texts = sample_of(lines)
    if most(re.search(r"</\w+>", text) for text in texts if has_letters(tidy(text))):
        raise ValueError("it holds HTML; remove the tags, or keep them with --layout")
    top = list(islice(filter(str.strip, lines), 2 * TOP_ROWS))
    shared = ["|"] if any("|" in s and RULED_LINE.match(s) for s in lines) else []
    for mark in TABLE_SEPARATORS:
        rows = [line.split(mark) for line in top if not is_comment(line, mark)]
        is_enough = len(texts) > 1 or mark == "\t"  # One line shares no punctuation.
        if any(map(is_header, rows)) or (is_enough and most(mark in s for s in texts)):
            shared.append(mark)
    counts = Counter(chain(*[dict.fromkeys(SYMBOLS.findall(tidy(s))) for s in texts]))
    for run, count in counts.items():
        is_vowel_sign = unicodedata.category(run[0]).startswith("M")  # As in Hindi.
        is_new = not is_vowel_sign and not any(mark in run for mark in shared)
        if is_new and count > max(1, len(texts) / 2):
            is_dash = run == "-" and most(" - " in text for text in texts)
            shared.append(" - " if is_dash else run)  # So that T-SHIRT stays whole.
    return list(dict.fromkeys(shared))


def sample_of(lines: list[str]) -> list[str]:
    """Return a fair sample of the lines, without comments, headings or list marks."""
    lines = list(filter(str.strip, lines))
    if len(lines) > SAMPLE:
        lines = random.Random(0).sample(lines, SAMPLE)  # The same in every game.
    rows, headings, skipped = split_rows(lines, ":")
    # "Lima;The capital of Peru is:" looks like a heading, but may be a row.
    unsure = [lines[n - 1].replace(":", "") for n in headings if n in skipped]
    return [*map(":".join, rows.values()), *filter(SYMBOLS.search, unsure)]


def table_of(lines: list[str], separator: str) -> Rows:
    """Return the rows that a separator gives, without a header of unknown names."""
    try:
        rows, _, skipped = split_rows(lines, separator)
    except ValueError:  # A stray quotation mark matters only if this is a table.
        return table_of([line.replace('"', "") for line in lines], separator)
    return {n: row for n, row in rows.items() if n not in skipped or is_header(row)}


def titles_of_list(lines: list[str]) -> list[int]:
    """Return [N] if a list starts on line N with a title such as Words, or []."""
    rows, headings, _ = split_rows(lines[:SAMPLE], "")
    first = min([*rows, *headings], default=0)
    row = rows.get(first, [""])
    is_title = named_roles(row) == ["phrase"] and plain(row[0]) not in NOT_TITLES
    return [first] if is_title else []


def repeating_roles(rows: Rows, separator: str) -> list[str]:
    """Return the roles of two columns if one is plainly the category, and else []."""
    pairs = [rejoin(row, separator, 2) for row in rows.values()]
    is_two_wide = pairs and all(pair[1:] and not any(pair[2:]) for pair in pairs)
    if separator not in TABLE_SEPARATORS or not is_two_wide:
        return []
    if separator == "," and most(pair[1].startswith(" ") for pair in pairs):
        return []  # It may be punctuation, as in "Hello, world".
    few = min(len(pairs) / 2, 2 * len(pairs) ** 0.5)  # 3 of 6, or 20 of 100.
    for place, roles in enumerate([["category", "phrase"], ["phrase", "category"]]):
        names = [tidy_category(pair[place]).upper() for pair in pairs]
        if len(set(names)) > few or names[0] not in names[1:] or not names[0].isupper():
            continue  # There are many names, or line 1 has a new one, or just a number.
        if len({pair[1 - place] for pair in pairs}) >= 0.8 * len(pairs):
            return roles + ["skip"] * (mode(map(len, pairs)) - 2)  # As in "a; b; "
    return []


# ---- The question about a file -------------------------------------------------------


def ask_layout(name: str, lines: list[str], tables: Tables) -> tuple[Layout, int]:
    """Show one line under each reading. Return the layout and first line chosen."""
    number = sample_line(tables)
    line, readings = lines[number - 1], readings_of(lines, number, tables)
    doubt = f"can be read in more than one way. Line {number} is: {brief(line)}"
    if not sys.stdin.isatty():
        offers = chain(*[each.items() for each in readings.values()])
        flags = [["  " + as_flag(layout, line), words] for words, layout in offers]
        advice = 'Put "# " before any title or header, and add one of these:'
        raise ValueError("\n".join([f"it {doubt}", advice, *line_up(flags, "  ")]))
    with redirect_stdout(sys.stdout if sys.stdout.isatty() else sys.stderr):
        print_wrapped(f"{name} {doubt}")
        # A puzzle with one reading is listed with its clue. Others get a second list.
        menu = {min(of) if len(of) == 1 else key: of for key, of in readings.items()}
        layout = pick("Which clue", pick("Which way", menu))
        titles = ask_titles(lines, layout, number)
        tip = f"To skip this next time, add {as_flag(layout, line)}"
        if titles:
            tip += f' and put "# " before line {" and line ".join(map(str, titles))}'
        print(tip, flush=True)
    return layout, max(titles, default=0) + 1


def sample_line(tables: Tables) -> int:
    """Return the number of the first line that has the usual columns, all different."""
    scores: Counter[int] = Counter()
    for rows in tables.values():
        wide = wide_rows(rows)
        usual = mode(map(len, wide.values()))
        for number in [n for n in wide if len(wide[n]) == usual]:
            cells = set(map(tidy, wide[number])) - {""}
            scores[number] += len(cells) + sum(map(has_letters, cells))
    return max(sorted(scores), key=lambda number: scores[number])


def wide_rows(rows: Rows) -> Rows:
    """Return a sample of the rows that have several cells, from the top."""
    return dict(islice(((n, row) for n, row in rows.items() if len(row) > 1), SAMPLE))


def readings_of(lines: list[str], number: int, tables: Tables) -> Readings:
    """Return each way to read the file, in words that show what it makes of a line."""
    whole = tidy_cell(LIST_MARK.sub("", lines[number - 1]))
    readings = {"all": {f"Guess all of it: {brief(whole)}": WHOLE_LINES}}
    for separator, rows in tables.items():
        for roles in possible_roles(rows, number, separator):
            phrase, clue = read_row(rows[number], separator, roles)
            puzzle, hint = f"Guess {brief(phrase)}", f"the clue {brief(clue)}"
            words = f"{puzzle}, with {hint if clue else 'no clue'}"
            readings.setdefault(puzzle, {}).setdefault(words, (separator, roles))
    with suppress(ValueError, StopIteration):  # It has no such columns.
        _, phrase, clue = next(e for e in read_columns(lines)[0] if has_letters(e[1]))
        if next(iter(tables)) in TABLE_SEPARATORS:
            words = f"Each column is a category: guess {brief(phrase)}"
            readings["columns"] = {f"{words}, with the clue {brief(clue)}": BY_COLUMN}
    return readings


def possible_roles(rows: Rows, number: int, separator: str) -> Iterator[list[str]]:
    """Yield roles with each cell of a line as the phrase, and each other as clue."""
    row, sample = rows.get(number, []), wide_rows(rows).values()
    fewer = len(rejoin(row, separator))  # Some of the separators may be punctuation.
    widths = [len(row), fewer if fewer > 1 else len(row) - 1]
    if all(len(rejoin(each, separator)) == fewer for each in sample) and fewer > 1:
        widths.reverse()  # Where both read this line alike, the first is offered.
    for width in [width for width in widths if width > 1]:
        table = [rejoin(each, separator, width) for each in sample]
        columns = list(zip_longest(*table[1:] or table, fillvalue=""))[:width]
        cells = zip(rejoin(row, separator, width), columns[:MAX_COLUMNS])
        places = [place for place, (cell, _) in enumerate(cells) if cell.strip()]
        for phrase in places:
            if not any(has_letters(tidy(cell)) for cell in columns[phrase]):
                continue  # It holds numbers, though its top row may be a name.
            clues = [place for place in places if place != phrase]
            if len(clues) != 1 or not most(map(WORDS.fullmatch, columns[clues[0]])):
                clues.append(-1)  # No clue at all, as the rest may be ids or dates.
            for clue in clues:
                named = {phrase: "phrase", clue: "category"}
                yield [named.get(place, "skip") for place in range(width)]


def ask_titles(lines: list[str], layout: Layout, number: int) -> list[int]:
    """Return the top lines that are not for playing. Ask, unless the file shows it."""
    if layout in (WHOLE_LINES, BY_COLUMN):
        return titles_of_list(lines) if layout == WHOLE_LINES else []
    entries, skipped = read_rows(lines, layout, 1)
    entries = [entry for entry in entries if has_letters(entry[1])]
    clues = [clue for _, _, clue in entries if clue]
    if not entries[1:] or HEADER in skipped.values() or clues.count(entries[0][2]) > 1:
        return []
    top = [entry[0] for entry in entries[:TOP_ROWS]]
    top = top[: sum(n <= number for n in top) + 2]
    print(f"Line {top[0]} may be a header or a title. The phrases start at:")
    start = pick("Which", {f"Line {n}: {brief(lines[n - 1])}": n for n in top})
    return top[: top.index(start)]


def pick(question: str, options: dict[str, Choice]) -> Choice:
    """Return the value of the option that the user picks, or of the only one."""
    names = list(options)
    return options[choose(question, names) if len(names) > 1 else names[0]]


def brief(text: str) -> str:
    """Return a file's text, safe to print, with its middle left out if it is long."""
    text = escaped(re.sub(r"\s", " ", text.strip().expandtabs(4)))
    return text if len(text) <= 60 else f"{text[:40]}...{text[-17:]}"


def as_flag(layout: Layout, line: str) -> str:
    """Return the --layout that gives a layout, written to look like this line."""
    separator, roles = layout
    if separator == "|" and re.fullmatch(r"\s*\|.*\|.*\|\s*", line):
        roles = roles[1:-1]  # Markdown's outer bars need no skip.
    is_spaced = separator not in TABLE_SEPARATORS and f" {separator} " in line
    gaps = {"\t": "\\t", ":": ": ", "(": " ("}
    gap = gaps.get(separator, f" {separator} " if is_spaced else separator)
    return f"--layout '{gap.join(roles)}{')' if separator == '(' else ''}'"


# ---- Starting and stopping -----------------------------------------------------------

MAX_TEAMS, MAX_NAME = 6, 20
interrupted: dict[str, Any] = {}  # What prepare_for_ctrl_c() was told.


class Parser(ArgumentParser):
    """A parser whose errors cannot send control codes to the terminal."""

    def error(self, message: str) -> NoReturn:
        """Print the usage and the message, and exit."""
        super().error(escaped(message))


def read_flags() -> Namespace:
    """Return the command line's flags, or exit if one is wrong."""
    os.environ["PYTHON_COLORS"] = "0"  # Python 3.14 would print help in yellow.
    parser = Parser(description="Play Wheel of Fortune.", allow_abbrev=False)
    counts = range(1, MAX_PLAYERS + 1)
    add = parser.add_mutually_exclusive_group().add_argument
    add("file", nargs="?", metavar="FILE", help="use your own phrases")
    add("--phrases", metavar="FILE", help="the same as FILE alone")
    add = parser.add_argument
    add("--layout", type=read_layout, help="columns, or a line like 'category: phrase'")
    add("--list", action="store_true", help="print the phrases as read, and exit")
    add("--seed", metavar="N", type=int, help="repeat the same phrases and spins")
    add("--category", metavar="NAME", help="play only this category")
    add("--wheel", default="easy", help="easy, hard or 400,BANKRUPT,...")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--players", type=int, choices=counts, help="how many are playing")
    add("--teams", metavar="NAMES", type=read_teams, help='such as "Owls,Foxes,Newts"')
    flags = parser.parse_args()
    if flags.file is not None:
        flags.phrases = flags.file
    return flags


def read_teams(text: str) -> list[str]:
    """Return the names in a list such as "Owls, Foxes"."""
    names = [" ".join(name.split()) for name in text.split(",")]
    if not 2 <= len(names) <= MAX_TEAMS:
        raise ArgumentTypeError(f"name 2 to {MAX_TEAMS} teams, with commas between")
    for place, name in enumerate(names):
        if not (1 <= len(name) <= MAX_NAME and name.isprintable()):
            raise ArgumentTypeError(f"{name!r} is not 1 to {MAX_NAME} plain characters")
        if tidy(name) in map(tidy, names[:place]):
            raise ArgumentTypeError(f"two teams are called {name!r}")
    return names


def read_layout(sample: str) -> Layout:
    """Return a header's layout: "phrase;skip" gives (";", ["phrase", "skip"])."""
    text = sample.lower().strip().replace("\\t", "\t").translate(STRAIGHTENED)
    if text == "columns":
        return BY_COLUMN
    names, gaps = re.findall(r"[^\W_]+", text), re.split(r"[^\W_]+", text)
    marks = {gap if gap == " - " else gap.strip(" ") or " " for gap in gaps[1:-1]}
    roles = named_roles(names)
    is_known = roles.count("skip") == names.count("skip") and "phrase" in roles
    ends = ("", ")") if marks == {"("} else ("",)
    if not is_known or len(marks) > 1 or gaps[0] or gaps[-1] not in ends:
        raise ArgumentTypeError(
            f"{sample!r} is not a layout. Write phrase, and category or skip for any "
            "other columns, with one separator between, as in 'skip,phrase,category'. "
            "Or write columns, for a category at the top of each column"
        )
    return "".join(marks), roles


def read_wheel(text: str) -> str:
    """Return the name of a wheel or a tidy list of wedges, or exit with the reason."""
    if text.lower() in WHEELS:
        return text.lower()
    wedges = [tidy(item).removeprefix("$") for item in text.split(",")]
    spelling = {tidy(str(w)): str(w) for w in chain(*WHEELS.values(), [LOSE_A_TURN])}
    for item, wedge in zip(text.split(","), wedges):
        if not re.fullmatch("[1-9][0-9]{0,4}", wedge) and wedge not in spelling:
            sys.exit(
                f"Cannot use that wheel: {item!r} is not easy, hard or a wedge (1 to "
                "99999, BANKRUPT, LOSE A TURN, or any other on one of the WHEELS)."
            )
    if number := re.search(r"\b(\d\d?),(\d{3})\b", text):
        advice = f"for one, write {number[1]}{number[2]}"
        print(f"--wheel takes {number[0]} as two wedges; {advice}.", file=sys.stderr)
    return ",".join(spelling.get(wedge, wedge) for wedge in wedges)


def set_up() -> tuple[dict[str, Any], dict[str, str]]:
    """Return the settings, and each phrase in the phrase file with its category."""
    flags = read_flags()
    random.seed(flags.seed)
    wheel = read_wheel(flags.wheel)
    category_of = load_phrases(flags.phrases, flags.layout)
    category = (
        ALL if flags.category is None else find_category(flags.category, category_of)
    )
    if flags.list:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # As in the file, in any locale.
        for phrase in category_of:
            if category in (ALL, category_of[phrase]):
                print(f"{category_of[phrase]}\t{phrase}")
        sys.exit()
    set_up_terminal()
    names = flags.teams or [f"Player {n + 1}" for n in range(MAX_PLAYERS)]
    settings = {"category": category, "wheel": wheel, "names": names}
    players = len(names) if flags.teams else flags.players or 1
    return {**settings, "players": players, "teams": bool(flags.teams)}, category_of


def load_phrases(given: str | None, layout: Layout | None) -> dict[str, str]:
    """Return each phrase's category, from the file given or the built-in one."""
    built_in = str(Path(__file__).resolve().with_name("phrases.txt"))
    path = built_in if given is None else given
    name = escaped(path)
    try:
        lines = read_lines(path)
        layout, start = (layout, 1) if layout else find_layout(name, lines)
        category_of, report = parse_phrases(lines, layout, start)
    except ValueError as problem:
        message = f"Cannot use {name}: {problem}"
        sys.exit(message if "\n" in message else message + ".")
    except (EOFError, KeyboardInterrupt):
        sys.exit(f"\nStopped before reading {name}.")
    if given:
        print(f"{name}: {report}", file=sys.stderr)
    return category_of


def find_category(text: str, category_of: dict[str, str]) -> str:
    """Return the category that text names, in any case, or exit with a list."""
    wanted = tidy_category(text).upper()
    for category in category_of.values():
        if category and category.upper() == wanted:
            return category
    known = ", ".join(categories(category_of)) or "none to list"
    sys.exit(f"No category {text!r}. The phrases have: {known}.")


def set_up_terminal() -> None:
    """Turn on escape codes and line editing."""
    if on_terminal() and sys.platform == "win32":
        os.system("")  # Running any command makes a Windows console obey escape codes.
    elif on_terminal():
        with suppress(ImportError):
            import readline  # noqa: F401  # Importing it makes arrow keys edit the line.


def prepare_for_ctrl_c(everyone: list[Player]) -> None:
    """Remember where to find the totals, in case the players leave with Ctrl-C."""
    interrupted["everyone"] = everyone


@contextmanager
def clean_exit() -> Iterator[None]:
    """Run the game so that no trouble with input or output shows a traceback."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if stream is None:
            sys.exit("Cannot play with standard input or output closed.")
        if isinstance(stream, io.TextIOWrapper) and stream is not sys.stderr:
            stream.reconfigure(errors="replace", write_through=False)
    prepare_for_ctrl_c([])
    try:
        try:
            yield
        except (EOFError, KeyboardInterrupt):
            everyone = interrupted["everyone"]
            if board:
                print_result(board["phrase"], GAVE_UP, everyone[0], everyone)
            print_goodbye(everyone)
        finally:
            sys.stdout.flush()  # So that a failure is noticed here, even after --help.
    except (OSError, KeyboardInterrupt) as problem:
        # Python would try the unwritten text again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        is_quiet = isinstance(problem, (BrokenPipeError, KeyboardInterrupt))
        sys.exit(1 if is_quiet else f"Cannot write output or read input: {problem}.")


main = clean_exit()(main)  # Done here, so that main() itself can stay plain.

if __name__ == "__main__":
    main()
