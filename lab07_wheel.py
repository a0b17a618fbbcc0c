"""Wheel of Fortune: spin for consonants, buy vowels, and guess the phrase.

A model answer to Swarthmore's CS21 lab 7, on top-down design. Start at main() and stop
at the appendix, which is a library that you can use without reading it. From there,
ask() is input() in capitals, paint() adds colour, and plain("Café 9!") is "CAFE9".

    phrase    the answer, in capitals: "WE LOVE CS"
    puzzle    what is known of it, as a list of characters: list("-E ---E --")
    used      the letters that have been called: ["E", "T"]
    winnings  each player's dollars in this game: [400, 0]
    turns     the players who are still in, with the one playing now first: [1, 0]
    wedge     one slice of the wheel: "400" or "BANKRUPT"

Exercises:
1. Add a FREE SPIN wedge, which pays nothing and keeps the turn, to play_wedge(). Try
   it with --wheel "400,FREE SPIN", and then put it on one of the WHEELS.
2. Add a DOUBLE wedge, which doubles the player's money.
3. Change buy_vowel() to charge half price for a vowel that is not in the phrase.
4. Change main() to give the solver a bonus of $100 for each letter that nobody used.
"""

import argparse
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
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from statistics import mode, multimode
from typing import Any, NoReturn

VOWELS = list("AEIOU")
CONSONANTS = list("BCDFGHJKLMNPQRSTVWXYZ")
LETTERS = VOWELS + CONSONANTS
HIDDEN = "-"
VOWEL_PRICE = 250
MAX_PLAYERS = 3
ALL = "All"  # Real categories are in capitals, so none can clash with this.
SPIN, BUY, SOLVE, QUIT = 1, 2, 3, 4
WHEELS = {
    "easy": "500,300,700,250,600,400,800,350,500,900,300,650,BANKRUPT,1000,"
    "450,550,300,750,400,600,250,500,850,350,700,450,550,400,650,300",
    "hard": "900,500,2500,BANKRUPT,700,1200,600,1500,800,400,1000,2000,"
    "600,900,5000,BANKRUPT,500,1500,700,1000,400,1200",
}


def main() -> None:
    """Play Wheel of Fortune until the players leave."""
    settings, phrases = set_up()
    played: list[str] = []  # The phrases of the games so far.
    order: list[int] = []  # The players, numbered from 0, in their starting order.
    totals = [0] * MAX_PLAYERS
    print_rules()
    while ask_to_play(settings, phrases):
        phrase = pick_phrase(phrases, settings["category"], played)
        puzzle = hide_letters(phrase)  # "WE LOVE CS" starts as list("-- ---- --").
        used: list[str] = []
        order = next_order(order, int(settings["players"]))
        turns = order.copy()  # Who is still in this game; the first is playing.
        winnings = [0] * len(order)
        wheel = make_wheel(settings["wheel"], len(order))
        prepare_for_ctrl_c(phrase, winnings, totals)  # It counts as quitting.
        while turns and not is_solved(puzzle, phrase):
            player = turns[0]
            money = winnings[player]
            print_board(phrases[phrase], phrase, puzzle, used, turns, winnings)
            choice = ask_number("Your choice", QUIT)
            if choice == SPIN:
                winnings[player] += spin(wheel, phrase, puzzle, used, turns, money)
            elif choice == BUY:
                winnings[player] -= buy_vowel(phrase, puzzle, used, turns, money)
            elif choice == SOLVE:
                guess_phrase(phrase, puzzle, turns)
            else:
                knock_out(turns)
        if is_solved(puzzle, phrase):
            totals[player] += winnings[player]  # Only the solver keeps anything.
        print_result(phrase, turns, winnings, totals)
        prepare_for_ctrl_c("", winnings, totals)  # No phrase is left to reveal.
    print_goodbye(len(order), totals)


# ---- Taking a turn -------------------------------------------------------------------


def spin(
    wheel: list[str],
    phrase: str,
    puzzle: list[str],
    used: list[str],
    turns: list[int],
    money: int,
) -> int:
    """Spin the wheel and, on cash, play a consonant. Return the dollars gained."""
    if not any_hidden(CONSONANTS, phrase, used):
        print("You cannot spin: there are no consonants left.")
        return 0
    stop = random.randrange(len(wheel))
    print_spin(wheel, stop)
    wedge = wheel[stop]
    if wedge.isdigit():
        print(f"The wheel stops on ${int(wedge):,}.")
        letter = ask_letter("consonant", CONSONANTS, used)
        count = play_letter(letter, phrase, puzzle, used, turns)
        print_count(letter, count)
        return int(wedge) * count
    print(paint(f"The wheel stops on {wedge}!", "red"))
    gain = play_wedge(wedge, turns, money)
    if gain is None:
        print(f"There is no rule for {wedge} yet. Add one to play_wedge().")
        return 0
    return gain


def buy_vowel(
    phrase: str, puzzle: list[str], used: list[str], turns: list[int], money: int
) -> int:
    """Sell a vowel, if one is left and the player can pay. Return the dollars spent."""
    if not any_hidden(VOWELS, phrase, used):
        print("You cannot buy a vowel: there are none left.")
        return 0
    if money < VOWEL_PRICE:
        print(f"A vowel costs ${VOWEL_PRICE}, and you have only ${money}.")
        return 0
    letter = ask_letter("vowel", VOWELS, used)
    count = play_letter(letter, phrase, puzzle, used, turns)
    print_count(letter, count)
    return VOWEL_PRICE


def guess_phrase(phrase: str, puzzle: list[str], turns: list[int]) -> None:
    """Take a guess at the phrase: fill in the puzzle, or knock the player out."""
    guess = ask("What is the phrase? ")
    while guess != "" and not has_letters(guess):
        print("That has no letters in it. Type the whole phrase, or Enter to go back.")
        guess = ask("What is the phrase? ")
    if guess == "":
        print("No guess, so nothing is lost.")
    elif same_phrase(guess, phrase):
        puzzle[:] = list(phrase)  # With [:], the list that main() holds is changed.
    else:
        print(paint("Sorry, that is not the phrase.", "red"))
        knock_out(turns)


# ---- The rules, which never print or read --------------------------------------------


def pick_phrase(phrases: dict[str, str], category: str, played: list[str]) -> str:
    """Return a random phrase of the category, and add it to those played."""
    pool = list(phrases)
    if category != ALL:
        pool = [phrase for phrase in phrases if phrases[phrase] == category]
    # Only the least played can be picked, so none repeats until all have been seen.
    fewest = min([played.count(phrase) for phrase in pool])
    fresh = [phrase for phrase in pool if played.count(phrase) == fewest]
    phrase = random.choice(fresh)
    played.append(phrase)
    return phrase


def hide_letters(phrase: str) -> list[str]:
    """Return the puzzle for a phrase: its characters, with a dash for each letter."""
    return [HIDDEN if plain(char) in LETTERS else char for char in phrase]


def next_order(order: list[int], players: int) -> list[int]:
    """Return the order for a new game, so that the players take turns to go first."""
    if len(order) != players:  # A new group starts with its first player.
        return list(range(players))
    return order[1:] + order[:1]


def make_wheel(name: str, players: int) -> list[str]:
    """Return the wedges of the wheel with this name."""
    if name not in WHEELS:  # The --wheel flag can list them instead: "400,BANKRUPT".
        return name.split(",")
    wheel = WHEELS[name].split(",")
    if players > 1:
        wheel.append("LOSE A TURN")
    return wheel


def play_wedge(wedge: str, turns: list[int], money: int) -> int | None:
    """Obey a wedge that is not cash. Return the dollars gained, or None if unknown."""
    if wedge == "BANKRUPT":
        knock_out(turns)
        return -money
    if wedge == "LOSE A TURN":
        pass_turn(turns)
        return 0
    # The rule for a new kind of wedge goes here.
    return None


def play_letter(
    letter: str, phrase: str, puzzle: list[str], used: list[str], turns: list[int]
) -> int:
    """Reveal a letter and return how often it appears. A miss passes the turn."""
    used.append(letter)
    count = 0
    for place in range(len(phrase)):
        if plain(phrase[place]) == letter:  # plain() lets E reveal É too.
            puzzle[place] = phrase[place]
            count += 1
    if count == 0:
        pass_turn(turns)
    return count


def pass_turn(turns: list[int]) -> None:
    """Send the player to the back of the line."""
    turns.append(turns.pop(0))


def knock_out(turns: list[int]) -> None:
    """Put the player out of this game."""
    turns.pop(0)


def any_hidden(letters: list[str], phrase: str, used: list[str]) -> bool:
    """Return True if one of these letters is in the phrase and has not been used."""
    return any(letter in plain(phrase) and letter not in used for letter in letters)


def is_solved(puzzle: list[str], phrase: str) -> bool:
    """Return True if no letter is still hidden."""
    return puzzle == list(phrase)


def same_phrase(guess: str, phrase: str) -> bool:
    """Return True if guess spells phrase; an & may be typed as AND.

    >>> same_phrase("  dont panic ", "DON'T PANIC!")
    True
    """
    if plain(guess) == plain(phrase):
        return True
    return plain(guess.replace("&", "AND")) == plain(phrase.replace("&", "AND"))


# ---- Asking --------------------------------------------------------------------------


def ask_to_play(settings: dict[str, str], phrases: dict[str, str]) -> bool:
    """Let the players change the settings. Return True to play and False to leave."""
    while True:
        print("\n" + paint("*** WHEEL OF FORTUNE ***", "bold"))
        print("  1) Play (or press Enter)")
        print("  2) Category:", settings["category"])
        print("  3) Players: ", settings["players"])
        print("  4) Wheel:   ", settings["wheel"])
        print("  5) Leave")
        choice = ask_number("Your choice", 5, default="1")
        if choice == 2:
            settings["category"] = choose("Category", [ALL] + categories(phrases))
        elif choice == 3:
            settings["players"] = str(ask_number("How many players", MAX_PLAYERS))
        elif choice == 4:
            settings["wheel"] = choose("Wheel", list(WHEELS))
        else:
            return choice == 1


def ask_number(question: str, highest: int, default: str = "") -> int:
    """Return a number from 1 to highest, asking until the player gives one."""
    numbers = [str(number) for number in range(1, highest + 1)]
    while True:
        answer = ask(f"{question} (1-{highest})? ") or default
        if answer in numbers:
            return int(answer)
        slip = "You typed nothing." if answer == "" else "That is not a choice."
        print(f"{slip} Type a number from 1 to {highest}.")


def ask_letter(kind: str, allowed: list[str], used: list[str]) -> str:
    """Return an unused letter of the right kind, asking until the player gives one."""
    while True:
        answer = ask(f"Which {kind}? ")
        letter = plain(answer)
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


def print_rules() -> None:
    """Print how to play."""
    print("Find the hidden phrase. On your turn, spin the wheel and name a consonant:")
    print(f"each one in the phrase pays what you spun. A vowel costs ${VOWEL_PRICE}.")
    print("Solve the phrase to keep your money. Go bankrupt or guess the phrase wrong,")
    print("and you are out with nothing. With friends, a missed letter ends your turn.")


def print_board(
    category: str,
    phrase: str,
    puzzle: list[str],
    used: list[str],
    turns: list[int],
    winnings: list[int],
) -> None:
    """Print the puzzle, the money, the letters used and the four choices."""
    print(f"\nCategory: {category or 'none'}\n")
    print_puzzle(puzzle, phrase)
    players = len(winnings)
    for player in range(players):
        if player in turns:
            print(f"{label(player, players)}Potential winnings: ${winnings[player]:,}")
        else:
            print(f"{label(player, players)}Out of this game")
    print("Letters used:", " ".join(sorted(used)) or "none")
    if not any_hidden(CONSONANTS, phrase, used):
        print("There are no consonants left.")
    if not any_hidden(VOWELS, phrase, used):
        print("There are no vowels left.")
    if players > 1:
        print(paint(f"Player {turns[0] + 1}, it is your turn.", "green"))
    print(f"1) Spin   2) Buy a vowel (${VOWEL_PRICE})   3) Guess the phrase   4) Quit")


def print_count(letter: str, count: int) -> None:
    """Say whether the letter is in the phrase, and how many times."""
    if count == 0:
        print(paint(f"Sorry, there is no {letter}.", "red"))
    else:
        times = "once" if count == 1 else f"{count} times"
        print(paint(f"Yes! {letter} appears {times}.", "green"))


def print_result(
    phrase: str, turns: list[int], winnings: list[int], totals: list[int]
) -> None:
    """Print the phrase, the money won and the running totals."""
    players = len(winnings)
    if turns:  # A game ends with players still in only if the first has solved it.
        prize = winnings[turns[0]]
        print("\nSolved! The phrase was:\n" + paint(phrase, "bold"))
        print(paint(f"{label(turns[0], players)}You win ${prize:,}!", "green"))
    else:
        print("\nThe phrase was:\n" + paint(phrase, "bold"))
        print("You win nothing." if players == 1 else "Nobody wins anything.")
    for player in range(players):
        print(f"{label(player, players)}Running total: ${totals[player]:,}")


def print_goodbye(players: int, totals: list[int]) -> None:
    """Thank the players and, if there are several, name the overall winner."""
    best = max(totals)
    if players > 1 and best > 0:
        names = [f"Player {n + 1}" for n in range(len(totals)) if totals[n] == best]
        title = "Overall winner" if len(names) == 1 else "Overall winners, tied"
        print(paint(f"\n{title}: {' and '.join(names)}, with ${best:,}!", "green"))
    print("\nThanks for playing!")


def label(player: int, players: int) -> str:
    """Return the start of a line about a player, who needs no name when alone."""
    return f"Player {player + 1} | " if players > 1 else ""


# ==== Appendix: the library that the game uses ========================================

# ---- Text ----------------------------------------------------------------------------

STRAIGHTENED = str.maketrans("‘’´“”–—", "'''\"\"--")
SPELLED_OUT = str.maketrans({"Æ": "AE", "Œ": "OE", "Þ": "TH"})
UNSTROKED = str.maketrans("ØŁĐÐĦ", "OLDDH")  # Unicode has no accent to take off these.


def plain(text: str) -> str:
    """Return only the letters A to Z and digits of text: "Café 9" gives "CAFE9"."""
    if not text.isascii():  # NFKD writes É as an E and then an accent.
        text = unicodedata.normalize("NFKD", text).upper().translate(UNSTROKED)
    return re.sub("[^A-Z0-9]+", "", text.upper())


def has_letters(text: str) -> bool:
    """Return True if text has a letter from A to Z, with or without an accent."""
    return plain(text).strip("0123456789") != ""


def tidy(text: str) -> str:
    """Return text in capitals, with single spaces and nothing unprintable."""
    if not (text.isascii() and text.isprintable()):  # Most text can skip the slow part.
        text = text.translate(STRAIGHTENED)
        # NFKC undoes wide letters and the like, but must not turn MC² into MC2.
        text = re.sub("[^²³¹⁰-₉]+", lambda m: unicodedata.normalize("NFKC", m[0]), text)
        text = "".join(char for char in text if char.isprintable() or char.isspace())
        text = text.upper().translate(SPELLED_OUT)
    return " ".join(text.upper().split())


def escaped(text: str) -> str:
    """Return text with any control codes spelled out, so that it is safe to print."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


# ---- The terminal --------------------------------------------------------------------

STYLES = {"bold": "1", "red": "31", "green": "38;5;28"}  # These show on white or black.
WHEEL_PICTURE = r"""
                              \ /
                   ____.-------V-------.____
           __..--''     \{2:^13}/     ''--..__
       _.-'{1:^14}\           /{3:^14}'-._
     .' ''--..__          \         /          __..--'' '.
    /{0:^11}''--..__   \  .-.  /   __..--''{4:^11}\
   '------------------------'( $ )'------------------------'
"""


def on_terminal() -> bool:
    """Return True if a person is playing at a terminal that knows escape codes."""
    is_dumb = os.environ.get("TERM") == "dumb"
    return sys.stdin.isatty() and sys.stdout.isatty() and not is_dumb


def paint(text: str, style: str) -> str:
    """Return text in one of the STYLES, where colour is welcome."""
    if on_terminal() and not os.environ.get("NO_COLOR"):
        return f"\033[{STYLES[style]}m{text}\033[0m"
    return text


def ask(question: str) -> str:
    """Return the player's answer, tidied."""
    while True:
        sys.stdout.flush()  # input() would hide a failure to write.
        answer = input(question)
        if not on_terminal():
            print(tidy(answer))  # A pipe does not echo what is typed.
        # Without readline an arrow key types a code, which would spoil a right guess.
        if "\033" not in answer and "\N{REPLACEMENT CHARACTER}" not in answer:
            return tidy(answer)
        print("That had an arrow key or an unreadable character. Please type it again.")


def choose(question: str, options: list[str]) -> str:
    """List the options by number, and return the one that the player picks."""
    cells = [f"{number:3}) {name:21}" for number, name in enumerate(options, start=1)]
    for start in range(0, len(cells), 3):  # Three to a line, so a long list fits.
        print("".join(cells[start : start + 3]).rstrip())
    return options[ask_number(question, len(options)) - 1]


def print_puzzle(puzzle: list[str], phrase: str) -> None:
    """Print the puzzle wrapped between words. A real hyphen would look hidden."""
    pairs = zip(phrase, puzzle, strict=True)
    text = "".join("~" if char == HIDDEN else shown for char, shown in pairs)
    fit = max(shutil.get_terminal_size().columns - 5, 1)
    for row in textwrap.wrap(text, fit, break_long_words=False, break_on_hyphens=False):
        print("    " + paint(row, "bold"))
    print("    (~ is a hyphen)" if HIDDEN in phrase else "")


def print_spin(wheel: list[str], stop: int) -> None:
    """Turn the wheel past its pointer, ever more slowly, until it rests at stop."""
    rows = wheel_picture(wheel, stop).splitlines()
    if on_terminal():
        if max(map(len, rows)) >= shutil.get_terminal_size().columns:
            return  # The picture would wrap into a mess.
        for steps_left in range(16, 0, -1):
            print(wheel_picture(wheel, stop - steps_left), end="", flush=True)
            time.sleep(0.02 + 0.2 / steps_left)  # These add up to one second.
            print(f"\033[{len(rows)}A\033[J", end="")  # Go back up, and erase.
    print(wheel_picture(wheel, stop), end="")


def wheel_picture(wheel: list[str], top: int) -> str:
    """Return the upper half of the wheel, with wedge number top at the pointer."""
    wedges = [wheel[place % len(wheel)] for place in range(top - 2, top + 3)]
    names = [f"${int(wedge):,}" if wedge.isdigit() else wedge for wedge in wedges]
    return WHEEL_PICTURE.format(*names)


# ---- Reading a phrase file; a ValueError says what is wrong with it ------------------

Layout = tuple[str, list[str]]  # A separator and roles: (",", ["category", "phrase"]).
Rows = dict[int, list[str]]  # Each row's line number, and its cells.
Skipped = dict[int, str]  # Each skipped line's number, and the reason.

MAX_BYTES, MAX_LINE = 20_000_000, 2000
TOO_SHORT = "too few columns"
TITLE_ROWS = 10  # How far down a table its header may be.
SEPARATORS = {"\t": "tabs", "|": "bars", ";": "semicolons", ",": "commas"}
SAMPLES = {":": "category: phrase"}  # The --layout to suggest for each separator.
SAMPLES |= {mark: f"phrase{mark}category" for mark in (" - ", *SEPARATORS)}
COLUMN_NAMES = {  # In order of preference. A final S is ignored.
    "phrase": "PUZZLE PHRASE CORRECTANSWER ANSWER SOLUTION WORD TEXT TERM FRASE "
    "PALABRA PALAVRA PAROLA PAROLE MOT WORT WORTER RATSEL WOORD WOORDEN",
    "category": "CATEGORY CATEGORIE CATEGORIA KATEGORIE KATEGORIEN KATEGORIA TOPIC "
    "THEME TEMA THEMA THEMEN CLUE HINT QUESTION DEFINITION MEANING DESCRIPTION",
}
JSON_START = re.compile(r'\s*(\{|\[\s*["{\[\]])')  # { or [" or [{ or [[ or []
COMMENT = re.compile(r'\s*(#|```|[^\w"]*$)')  # Code fences and ruled lines count too.
HEADING = re.compile(r'[\s"]*\[([^]]*)\][\s",;:]*(#.*)?$')  # [Food]
LIST_MARK = re.compile(r"^\s*(\d+[.)]|[-*•])\s")  # The "1. " or "- " of a typed list.
YEAR = r" ([12]\d{3}|\d+ ?(?i:AD|BCE?|CE))\W*$"  # The end of "HASTINGS, 1066".
NUMBER_COMMA = re.compile(rf"(?<=\d),(?=\d)|,{YEAR}")


def read_lines(path: str) -> list[str]:
    """Return the lines of a phrase file."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise ValueError(f"it is over {MAX_BYTES // 1_000_000} MB")
        text = data.decode("utf-8-sig")
    except OSError as problem:
        raise ValueError(str(problem.strerror).lower()) from None
    except UnicodeDecodeError:
        raise ValueError("it is not UTF-8 text; save it as UTF-8") from None
    if not text.strip():
        raise ValueError("it is empty")
    if JSON_START.match(text):
        raise ValueError("it looks like JSON or RTF; write plain text, a phrase a line")
    lines = text.splitlines()
    for number, line in enumerate(lines, start=1):
        if "\0" in line or "\033" in line:
            raise ValueError(f"line {number} has control codes; save it as UTF-8 text")
        if len(line) > MAX_LINE:
            raise ValueError(f"line {number} is over {MAX_LINE:,} characters")
    return lines


def parse_phrases(lines: list[str], given: Layout | None) -> tuple[dict[str, str], str]:
    """Return each different phrase with its category, and how the lines were read."""
    separator, roles = given or (guess_separator(lines), [])
    skipped: Skipped = {}
    rows = split_rows(lines, separator, skipped)
    if rows and max(map(len, rows.values())) < len(roles):
        raise ValueError(f"no line has the {len(roles)} columns that --layout names")
    if rows and roles != ["phrase"]:
        roles = find_columns(rows, separator, roles, skipped)
    found: dict[str, tuple[str, str]] = {}
    heading, widths = "", {len(roles)}
    for number, row in rows.items():
        cells = dict(zip(roles, fit_row(row, separator, roles), strict=False))
        phrase = tidy_cell(cells.get("phrase", ""))
        key = phrase.replace(" ", "").rstrip(".!?")
        if match := HEADING.match(separator.join(row)):
            heading = match[1]
        elif number in skipped or not has_letters(phrase):
            reason = "no phrase with a letter from A to Z"
            skipped.setdefault(number, reason if "phrase" in cells else TOO_SHORT)
        elif key in found:
            skipped[number] = "repeated"
        else:
            found[key] = phrase, tidy_category(cells.get("category", heading))
            widths.add(len(row))
    if not found:
        raise ValueError("it has no phrases with letters from A to Z")
    report = describe(len(found), separator, roles, skipped)
    if len(widths) > 1:
        report += f" The rows differ in width{' from --layout' if given else ''}."
    if not given:
        report += doubts(rows, separator, roles, skipped)
    return dict(found.values()), report


def guess_separator(lines: list[str]) -> str:
    """Return the separator that makes the lines a table, or "" for a plain list."""
    lines = [line for line in lines if not is_comment(line)]
    # Commas in numbers count only if a header or the other lines say "table".
    bare = sum(bool(re.search(r"\D,\S|,[^\d\s]", line)) for line in lines)
    if bare < len(lines) / 2 and not names_a_column(lines[0].split(",")):
        lines = [NUMBER_COMMA.sub("", line) for line in lines]
    for separator in SEPARATORS:
        rows = [line.split(separator) for line in lines if separator in line]
        if any(map(is_header, rows[:TITLE_ROWS])):
            return separator
        if len(rows) < max(2, 0.75 * len(lines)) or any(map(HEADING.match, lines)):
            continue
        unspaced = mode(sum(c[:1] != " " for c in row[1:]) for row in rows[:1000])
        # "EASY COME, EASY GO" is a row only if a column repeats a lot or has numbers.
        for column in zip(*rows, strict=False):
            is_data = len(set(column)) <= len(rows) / 2 or not holds_words(column)
            if separator not in ",;" or unspaced or is_data:
                return separator
    return ""


def split_rows(lines: list[str], separator: str, skipped: Skipped) -> Rows:
    """Return the cells of each row. A quoted cell may hold separators or span lines."""
    rows: Rows = {}
    numbered = enumerate(lines, start=1)
    for number, line in numbered:
        if is_comment(line):
            if line.strip():
                skipped[number] = "comment or no words"
        elif separator not in SEPARATORS:
            line = LIST_MARK.sub("", line).translate(STRAIGHTENED)
            rows[number] = line.split(separator) if separator else [line]
        else:  # The reader takes more lines only to finish a quoted cell.
            rest = chain([(number, line)], numbered)
            ended = (text.rstrip(" ") + "\n" for _, text in rest)
            try:
                rows[number] = next(csv.reader(ended, delimiter=separator, strict=True))
            except csv.Error:
                raise ValueError(f"line {number} has a stray quotation mark") from None
    return rows


def find_columns(
    rows: Rows, separator: str, roles: list[str], skipped: Skipped
) -> list[str]:
    """Return the roles of the columns, if not given, and skip any title and header."""
    top = list(rows)[:TITLE_ROWS]
    full = [n for n in top if sum(cell.strip() != "" for cell in rows[n]) > 1]
    headers = [n for n in full if is_header(rows[n])]
    first = (headers or full or top)[0]
    named, guessing = named_roles(rows[first]), not roles
    if headers:
        roles = roles or named
    else:  # One name can make a header, but "Phrase" is also a category on the show.
        named = [] if looks_like_data(rows[first], rows, separator) else named
        hints = [] if "PHRASE" in map(plain, rows[first]) else named
        roles = roles or guess_roles(list(rows.values()), separator, hints)
    if headers or any(a == b != "skip" for a, b in zip(named, roles, strict=False)):
        skipped[first] = "header"
    if first in skipped or (guessing and "category" in roles):
        skipped.update({number: "title" for number in top if number < first})
    return roles


def looks_like_data(row: list[str], rows: Rows, separator: str) -> bool:
    """Return True for "[Word]", "Hint: Up", "Question,Why?" or a cell that recurs."""
    text = separator.join(row)
    if HEADING.match(text) or "?" in text or separator not in ("", *SEPARATORS):
        return True
    cells = {(place, cell) for place, cell in enumerate(row) if cell.strip()}
    return sum(not cells.isdisjoint(enumerate(other)) for other in rows.values()) > 1


def guess_roles(rows: list[list[str]], separator: str, hints: list[str]) -> list[str]:
    """Return roles by the hints, then by repeats: categories repeat, phrases do not."""
    # Each row votes twice for the width: as it was split, and with its commas rejoined.
    voters = rows[:1000] + [rejoin(row, separator) for row in rows[:1000]]
    width = min(multimode(len(row) for row in voters if len(row) > 1), default=1)
    rows = [rejoin(row, separator, width) for row in rows if len(row) >= width]
    columns = list(zip(*rows, strict=False))[:width]
    lean = [(hint == "phrase") - (hint == "category") for hint in hints] + [0] * width
    rank = [(lean[n], len(set(columns[n]))) for n in range(width)]
    worded = [n for n in range(width) if width == 1 or holds_words(columns[n])]
    worded.sort(key=lambda n: (rank[n], len("".join(columns[n]))))
    if not worded or (len(worded) > 2 and rank[worded[-1]] == rank[worded[-2]]):
        raise ValueError("its columns are unclear; name them with --layout")
    # A column that says the same all the way down is a last resort.
    varied = [n for n in worded[:-1] if len(set(columns[n][1:])) > 1]
    roles = {(varied or worded)[0]: "category", worded[-1]: "phrase"}
    years = re.match(f",{YEAR}", separator + columns[-1][-1])
    if years and worded[-1] == width - 2 and not names_a_column(rows[0]):
        width -= 1  # So that a last column of years stays with the phrase before it.
    return [roles.get(n, "skip") for n in range(width)]


def named_roles(row: list[str]) -> list[str]:
    """Return the role that each cell would give its column, were the row a header."""
    names = [plain(cell).removesuffix("S") for cell in row]
    roles = ["skip"] * len(row)
    for role, known in COLUMN_NAMES.items():
        if places := [names.index(name) for name in known.split() if name in names]:
            roles[places[0]] = role
    return roles


def is_header(row: list[str]) -> bool:
    """Return True if the row names both a phrase column and a category column."""
    return {"phrase", "category"} <= set(named_roles(row))


def names_a_column(row: list[str]) -> bool:
    """Return True if the row has several cells, and starts with a name for phrases."""
    return len(row) > 1 and named_roles(row)[0] == "phrase"


def is_comment(line: str) -> bool:
    """Return True if the line is to be passed over. "#,Clue,Word" is a header."""
    if re.match("#[,;|\t]", line):
        return not is_header(re.split("[,;|\t]", line))
    return bool(COMMENT.match(line))


def holds_words(column: tuple[str, ...]) -> bool:
    """Return True if most cells are words, unlike ids, dates and occasional notes."""
    sample = column[:100]
    worded = [c for c in sample if sum(map(str.isalpha, c)) > sum(map(str.isdigit, c))]
    return len(worded) > len(sample) / 2


def rejoin(row: list[str], separator: str, width: int = 0) -> list[str]:
    """Undo the splits in "PARIS, FRANCE" and "20,000", if that leaves width cells."""
    if separator not in (",", ";") or len(row) <= width:
        return row
    text = "\0".join(row).rstrip("\0")  # No cell has a NUL, so it can mark the splits.
    splits = r"\0(?= )|(?<=\d)\0(?=\d{3}\b)" if separator == "," else r"\0(?= )"
    cells = re.sub(splits, separator, text).split("\0")
    return cells if width in (0, len(cells)) else row


def fit_row(row: list[str], separator: str, roles: list[str]) -> list[str]:
    """Return a cell for each role. Any separators to spare are part of the phrase."""
    row = rejoin(row, separator, len(roles))
    if len(row) <= len(roles) or separator in "\t|":
        return row
    start = roles.index("phrase")
    end = start + 1 + len(row) - len(roles)
    return [*row[:start], separator.join(row[start:end]), *row[end:]]


def tidy_cell(text: str) -> str:
    """Return text tidied, without the quotes and separators that a spreadsheet adds."""
    text = tidy(text).rstrip(",; ")
    if text.startswith('"') and re.fullmatch('"([^"]|"")*"', text):
        return text[1:-1].replace('""', '"').strip()
    return text


def tidy_category(text: str) -> str:
    """Return a category's name, the same however it was typed."""
    return tidy_cell(text).strip("[].: ")


def categories(phrases: dict[str, str]) -> list[str]:
    """Return the names of the categories, in alphabetical order."""
    return sorted(set(phrases.values()) - {""})


def describe(count: int, separator: str, roles: list[str], skipped: Skipped) -> str:
    """Return how a file was read, in words that give no puzzle away."""
    how = ["one a line"]
    if separator:
        how = [f"split at {SEPARATORS.get(separator, repr(separator))}"]
        how += [f"{r} in column {n}" for n, r in enumerate(roles, 1) if r != "skip"]
    report = f"{count:,} phrase{'s' if count > 1 else ''}, {', '.join(how)}."
    for reason in dict.fromkeys(skipped[number] for number in sorted(skipped)):
        lines = [number for number in skipped if skipped[number] == reason]
        several = f"{len(lines):,} lines, starting at " if len(lines) > 1 else ""
        report += f" Skipped {several}line {lines[0]} ({reason})."
    return report


def doubts(rows: Rows, separator: str, roles: list[str], skipped: Skipped) -> str:
    """Return a line about the --layout that would overrule a doubtful guess, or ""."""
    headers = [rows[number] for number in skipped if skipped[number] == "header"]
    is_sure = any(map(is_header, headers)) and TOO_SHORT not in skipped.values()
    if separator and not is_sure:
        swaps = {"phrase": "category", "category": "phrase"}
        sample = separator.join(swaps.get(role, role) for role in roles)
        swap = f"--layout {sample!r} swaps columns; " if "category" in roles else ""
        return f"\n{swap}--layout phrase keeps lines whole."
    lines = [r[0] for r in rows.values() if not (separator or HEADING.match(r[0]))]
    for mark, sample in SAMPLES.items():
        is_used = any(mark in NUMBER_COMMA.sub("", line) for line in lines[:1000])
        if is_used and sum(mark in line for line in lines) >= 0.75 * len(lines):
            return f"\nKept lines whole; --layout {sample!r} splits them at {mark!r}."
    return "\n--layout phrase keeps the header." if headers and lines else ""


# ---- Starting and stopping -----------------------------------------------------------

interrupted: dict[str, Any] = {}  # What prepare_for_ctrl_c() was last told.


class Parser(argparse.ArgumentParser):
    """A parser whose errors cannot send control codes to the terminal."""

    def error(self, message: str) -> NoReturn:
        """Print the usage and the message, and exit."""
        super().error(escaped(message))


def read_flags() -> argparse.Namespace:
    """Return the command line's flags, or exit if one is wrong."""
    os.environ["PYTHON_COLORS"] = "0"  # Python 3.14 would print help in yellow.
    parser = Parser(description="Play Wheel of Fortune.", allow_abbrev=False)
    counts = range(1, MAX_PLAYERS + 1)
    add = parser.add_argument
    add("--phrases", metavar="FILE", help="use your own phrases")
    add("--layout", type=read_layout, help="a sample line, such as 'category: phrase'")
    add("--list", action="store_true", help="print the phrases as read, and exit")
    add("--seed", metavar="N", type=int, help="repeat the same phrases and spins")
    add("--players", type=int, choices=counts, default=1, help="how many are playing")
    add("--category", metavar="NAME", help="play only this category")
    add("--wheel", default="easy", help="easy, hard or 400,BANKRUPT,...")
    return parser.parse_args()


def read_layout(sample: str) -> Layout:
    """Return the layout that a sample line shows."""
    text = sample.lower().strip().replace("\\t", "\t").translate(STRAIGHTENED)
    roles, gaps = re.findall(r"\w+", text), re.split(r"\w+", text)
    marks = {gap if gap == " - " else gap.strip(" ") or " " for gap in gaps[1:-1]}
    used = " ".join(sorted(role for role in roles if role != "skip"))
    stray = len(marks) > 1 or gaps[0] or gaps[-1]
    if stray or used not in ("phrase", "category phrase"):
        raise argparse.ArgumentTypeError(
            f"{sample!r} is not a layout. Write phrase, and category or skip for any "
            "other columns, with one separator between, as in 'skip,phrase,category'"
        )
    return "".join(marks), roles


def read_wheel(text: str) -> str:
    """Return the name of a wheel or a tidy list of wedges, or exit with the reason."""
    if text.lower() in WHEELS:
        return text.lower()
    wedges = [tidy(item).removeprefix("$") for item in text.split(",")]
    for item, wedge in zip(text.split(","), wedges, strict=True):
        is_cash = re.fullmatch("[1-9][0-9]{0,4}", wedge)
        if not is_cash and play_wedge(wedge, list(range(MAX_PLAYERS)), 0) is None:
            sys.exit(
                f"Cannot use that wheel: {item!r} is not easy, hard or a wedge (1 to "
                "99999, BANKRUPT, LOSE A TURN, or another with a rule in play_wedge)."
            )
    if number := re.search(r"\b(\d\d?),(\d{3})\b", text):
        advice = f"for one, write {number[1]}{number[2]}"
        print(f"--wheel takes {number[0]} as two wedges; {advice}.", file=sys.stderr)
    return ",".join(wedges)


def set_up() -> tuple[dict[str, str], dict[str, str]]:
    """Return the settings, and each phrase in the phrase file with its category."""
    flags = read_flags()
    random.seed(flags.seed)
    built_in = str(Path(__file__).resolve().with_name("phrases.txt"))
    path = built_in if flags.phrases is None else flags.phrases
    try:
        phrases, report = parse_phrases(read_lines(path), flags.layout)
    except ValueError as problem:
        sys.exit(f"Cannot use {escaped(path)}: {problem}.")
    wheel = read_wheel(flags.wheel)
    category = ALL if flags.category is None else tidy_category(flags.category)
    if category not in [ALL, *categories(phrases)]:
        names = ", ".join(categories(phrases)) or "none"
        sys.exit(f"No category {flags.category!r}. The phrases have: {names}.")
    if flags.phrases:
        print(f"{escaped(path)}: {report}", file=sys.stderr)
    if flags.list:
        for phrase in phrases:
            if category in (ALL, phrases[phrase]):
                print(f"{phrases[phrase]}\t{phrase}")
        sys.exit()
    if on_terminal():
        with suppress(ImportError):  # With readline, arrow keys edit the line.
            import readline

            # A Ctrl-D that is typed during a spin reaches it as Ctrl-@.
            readline.parse_and_bind(r'"\C-@": "\C-d"')
    settings = {"category": category, "players": str(flags.players), "wheel": wheel}
    return settings, phrases


def prepare_for_ctrl_c(phrase: str, winnings: list[int], totals: list[int]) -> None:
    """Note what to show if the players leave with Ctrl-C."""
    interrupted.update(phrase=phrase, winnings=winnings, totals=totals)


@contextmanager
def clean_exit() -> Iterator[None]:
    """Run the game so that no trouble with input or output shows a traceback."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if stream is None:
            sys.exit("Cannot play with standard input or output closed.")
        if isinstance(stream, io.TextIOWrapper) and stream is not sys.stderr:
            stream.reconfigure(errors="replace", write_through=False)
    prepare_for_ctrl_c("", [], [0])
    try:
        try:
            yield
        except (EOFError, KeyboardInterrupt):
            phrase, winnings, totals = interrupted.values()
            if phrase:
                print_result(phrase, [], winnings, totals)
            print_goodbye(len(winnings), totals)
        finally:
            sys.stdout.flush()  # So that a failure is noticed here, even after --help.
    except (OSError, KeyboardInterrupt) as problem:
        # Python would try the unwritten text again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        is_quiet = isinstance(problem, BrokenPipeError | KeyboardInterrupt)
        sys.exit(1 if is_quiet else f"Cannot write output or read input: {problem}.")


main = clean_exit()(main)  # Done here, so that main() itself can stay plain.

if __name__ == "__main__":
    main()
