"""Wheel of Fortune: spin for consonants, buy vowels, and guess the phrase.

A model answer to Swarthmore's CS21 lab 7, on top-down design. Start at main().

    phrase   the answer, in capitals: "WE LOVE CS"
    puzzle   what is known of it, as a list of characters: list("-E ---E --")
    wedge    one slice of the wheel: dollars, BANKRUPT or LOSE_A_TURN
    game     one phrase, played until it is solved or every player is out
    show     a run of games, with its settings and running totals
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
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mode, multimode

VOWELS = set("AEIOU")
CONSONANTS = set("BCDFGHJKLMNPQRSTVWXYZ")
LETTERS = VOWELS | CONSONANTS
HIDDEN = "-"
VOWEL_PRICE = 250
MAX_PLAYERS = 3
ALL = "All"  # Real categories are in capitals, so none can clash with this.
SPIN, BUY, SOLVE, QUIT = 1, 2, 3, 4
GREEN, RED, YELLOW = "\033[32m", "\033[31m", "\033[1;33m"

Wedge = int | str
BANKRUPT, LOSE_A_TURN = "BANKRUPT", "LOSE A TURN"
WHEELS = {  # Tuned with tests/tools/wheel_odds.py.
    "easy": "500,300,700,250,600,400,800,350,500,900,300,650,BANKRUPT,1000,"
    "450,550,300,750,400,600,250,500,850,350,700,450,550,400,650,300",
    "hard": "900,500,2500,BANKRUPT,700,1200,600,1500,800,400,1000,2000,"
    "600,900,5000,BANKRUPT,500,1500,700,1000,400,1200",
}
WHEEL_PICTURE = r"""
                              \ /
                   ____.-------V-------.____
           __..--''     \{2:^13}/     ''--..__
       _.-'{1:^14}\           /{3:^14}'-._
     .' ''--..__          \         /          __..--'' '.
    /{0:^11}''--..__   \  .-.  /   __..--''{4:^11}\
   '------------------------'( $ )'------------------------'
"""

MAX_BYTES, MAX_LINE = 20_000_000, 2000
TITLE_ROWS = 10  # How far down a table its header may be.
PHRASE_HEADERS = ["PUZZLE", "PHRASE", "ANSWER", "SOLUTION", "WORD", "TEXT"]
CATEGORY_HEADERS = ["CATEGORY", "TOPIC", "THEME", "CLUE", "HINT"]
JSON_START = re.compile(r'\{|\[\s*["{\[\]]')  # { or [" or [{ or [[ or []
SKIPPED_LINE = re.compile(r'#|```|[^\w"]*$')  # A comment, a code fence, or no words.
HEADING = re.compile(r'[\s"]*\[([^]]*)\][\s",;:]*(#.*)?$')  # [Food]
LIST_MARK = re.compile(r"^\s*(\d+[.)]|[-*•])\s")  # The "1. " or "- " of a typed list.
STRAIGHTENED = str.maketrans("‘’´“”–—", "'''\"\"--")
SPELLED_OUT = str.maketrans({"Æ": "AE", "Œ": "OE", "Þ": "TH"})
UNSTROKED = str.maketrans("ØŁĐÐĦ", "OLDDH")  # Unicode has no accent to take off these.


@dataclass
class Show:
    """What lasts from one game to the next."""

    phrases: dict[str, str]  # Each phrase, and its category or "".
    rng: random.Random
    category: str = ALL
    players: int = 1
    wheel: str = "easy"
    totals: Counter[int] = field(default_factory=Counter)
    times_played: Counter[str] = field(default_factory=Counter)


@dataclass
class Game:
    """One phrase in play. Players are numbered from 1."""

    phrase: str
    puzzle: list[str]
    money: dict[int, int]  # Each player's potential winnings.
    turns: list[int]  # The players who are still in; the first is playing now.
    used: set[str] = field(default_factory=set)


def main() -> None:
    """Play Wheel of Fortune until the players leave."""
    with clean_exit():
        show = set_up_show(read_flags())
        while ask_to_play(show):
            game = new_game(show)
            try:
                while game.turns and not is_solved(game):
                    print_board(game, show)
                    choice = ask_number("Your choice", QUIT)
                    if choice == SPIN:
                        spin_and_guess(game, show)
                    elif choice == BUY:
                        buy_vowel(game)
                    elif choice == SOLVE:
                        guess_phrase(game)
                    else:
                        knock_out(game)
            finally:  # Ctrl-C and end of input act as quit, so they get a result too.
                bank_winnings(game, show)
                print_result(game, show)


# ---- Setting up ----------------------------------------------------------------------


def read_flags() -> argparse.Namespace:
    """Return the command line's flags, or exit if one is wrong."""
    parser = argparse.ArgumentParser(
        description="Play Wheel of Fortune.", allow_abbrev=False
    )
    built_in = Path(__file__).resolve().with_name("phrases.txt")
    counts = range(1, MAX_PLAYERS + 1)
    add = parser.add_argument
    add("--phrases", metavar="FILE", default=built_in, help="use your own phrases")
    add("--seed", metavar="N", type=int, help="repeat the same phrases and spins")
    add("--players", type=int, choices=counts, default=1, help="how many are playing")
    add("--category", metavar="NAME", help="play only this category")
    add(
        "--wheel", type=str.lower, default="easy", help="easy, hard or 400,BANKRUPT,..."
    )
    return parser.parse_args()


def set_up_show(flags: argparse.Namespace) -> Show:
    """Return the show that the flags ask for, or exit with the reason."""
    try:
        phrases = parse_phrases(read_text(flags.phrases))
    except ValueError as problem:
        sys.exit(f"Cannot use {flags.phrases}: {problem}.")
    show = Show(phrases, random.Random(flags.seed), ALL, flags.players, flags.wheel)
    try:
        make_wheel(show)
    except ValueError as problem:
        sys.exit(f"Cannot use that wheel: {problem}.")
    if flags.category is not None:
        show.category = tidy_category(flags.category)
        if show.category not in categories(show):
            names = ", ".join(categories(show)) or "none"
            sys.exit(f"No category {flags.category!r}. The phrases have: {names}.")
    return show


def ask_to_play(show: Show) -> bool:
    """Run the opening menu. Return True to start a game and False to leave."""
    while True:
        print("\n" + paint("*** WHEEL OF FORTUNE ***", YELLOW))
        print("  1) Play (or press Enter)")
        print(f"  2) Category: {show.category}")
        print(f"  3) Players:  {show.players}")
        print(f"  4) Wheel:    {show.wheel}")
        print("  5) Leave")
        choice = ask_number("Your choice", 5, default="1")
        if choice == 2:
            show.category = choose("Category", [ALL, *categories(show)])
        elif choice == 3:
            show.players = ask_number("How many players", MAX_PLAYERS)
        elif choice == 4:
            show.wheel = choose("Wheel", list(WHEELS))
        else:
            return choice == 1


# ---- Taking a turn -------------------------------------------------------------------


def spin_and_guess(game: Game, show: Show) -> None:
    """Spin the wheel and, if it stops on cash, play a consonant."""
    if not hidden_letters(game) & CONSONANTS:
        print("You cannot spin: there are no consonants left.")
        return
    wheel = make_wheel(show)
    stop = show.rng.randrange(len(wheel))
    print_spin(wheel, stop)
    wedge = wheel[stop]
    if isinstance(wedge, int):
        print(f"The wheel stops on ${wedge:,}.")
        letter = ask_letter(game, "consonant", CONSONANTS)
        print_count(letter, play_letter(game, letter, wedge))
        return
    print(paint(f"The wheel stops on {wedge}!", RED))
    if wedge == BANKRUPT:
        knock_out(game)
    else:
        pass_turn(game)


def buy_vowel(game: Game) -> None:
    """Sell the player a vowel, if one is left and they can pay."""
    money = game.money[game.turns[0]]
    if not hidden_letters(game) & VOWELS:
        print("You cannot buy a vowel: there are none left.")
    elif money < VOWEL_PRICE:
        print(f"A vowel costs ${VOWEL_PRICE}, and you have only ${money}.")
    else:
        letter = ask_letter(game, "vowel", VOWELS)
        print_count(letter, play_letter(game, letter))


def guess_phrase(game: Game) -> None:
    """Let the player stake everything on a guess at the whole phrase."""
    guess = ask("What is the phrase? ")
    while LETTERS.isdisjoint(plain(guess)):
        print("That has no letters in it. Type the whole phrase.")
        guess = ask("What is the phrase? ")
    if same_phrase(guess, game.phrase):
        game.puzzle = list(game.phrase)
    else:
        print(paint("Sorry, that is not the phrase.", RED))
        knock_out(game)


# ---- The rules, which never print or read --------------------------------------------


def new_game(show: Show) -> Game:
    """Return a game of a fresh phrase. The players take turns to go first."""
    players = list(range(1, show.players + 1))
    first = show.times_played.total() % show.players
    turns = players[first:] + players[:first]
    phrase = draw_phrase(show)
    puzzle = [HIDDEN if plain(char) in LETTERS else char for char in phrase]
    return Game(phrase, puzzle, dict.fromkeys(players, 0), turns)


def draw_phrase(show: Show) -> str:
    """Draw from the category's least played phrases, so that none repeats early."""
    pool = [each for each in show.phrases if show.category in (ALL, show.phrases[each])]
    fewest = min(show.times_played[each] for each in pool)
    fresh = [each for each in pool if show.times_played[each] == fewest]
    phrase = show.rng.choice(fresh)
    show.times_played[phrase] += 1
    return phrase


def categories(show: Show) -> list[str]:
    """Return the names of the categories, in alphabetical order."""
    return sorted(set(show.phrases.values()) - {""})


def make_wheel(show: Show) -> list[Wedge]:
    """Return the wedges of the show's wheel, or raise ValueError for a bad list."""
    wheel: list[Wedge] = []
    for item in WHEELS.get(show.wheel, show.wheel).split(","):
        name = tidy(item).removeprefix("$")
        if name in (BANKRUPT, LOSE_A_TURN):
            wheel.append(name)
        elif re.fullmatch("[1-9][0-9]{0,4}", name):
            wheel.append(int(name))
        else:
            wedges = f"1 to 99999, {BANKRUPT} or {LOSE_A_TURN}"
            raise ValueError(f"{item!r} is not easy, hard or a wedge ({wedges})")
    if show.wheel in WHEELS and show.players > 1:
        wheel.append(LOSE_A_TURN)
    return wheel


def play_letter(game: Game, letter: str, wedge: int = 0) -> int:
    """Reveal a letter, settle the money, pass the turn on a miss; return its count."""
    count = 0
    for place, char in enumerate(game.phrase):
        if plain(char) == letter:
            game.puzzle[place] = char
            count += 1
    game.used.add(letter)
    if letter in VOWELS:
        game.money[game.turns[0]] -= VOWEL_PRICE
    else:
        game.money[game.turns[0]] += wedge * count
    if count == 0:
        pass_turn(game)
    return count


def pass_turn(game: Game) -> None:
    """Send the player to the back of the line."""
    game.turns.append(game.turns.pop(0))


def knock_out(game: Game) -> None:
    """Put the player out of this game, with nothing."""
    game.money[game.turns.pop(0)] = 0


def hidden_letters(game: Game) -> set[str]:
    """Return the letters that are in the phrase and have not been played."""
    return (set(plain(game.phrase)) & LETTERS) - game.used


def is_solved(game: Game) -> bool:
    """Return True if nothing is hidden, in which case the current player has won."""
    return game.puzzle == list(game.phrase)


def bank_winnings(game: Game, show: Show) -> None:
    """Add the solver's money to their total. Nobody else keeps anything."""
    if is_solved(game):
        show.totals[game.turns[0]] += game.money[game.turns[0]]


def same_phrase(guess: str, phrase: str) -> bool:
    """Return True if guess spells phrase; an & may be typed as AND.

    >>> same_phrase("  dont panic ", "DON'T PANIC!")
    True
    """
    spelled_out = plain(guess.replace("&", "AND")) == plain(phrase.replace("&", "AND"))
    return spelled_out or plain(guess) == plain(phrase)


def plain(text: str) -> str:
    """Return only the letters A to Z and the digits of text, without accents.

    >>> plain("Café No. 9")
    'CAFENO9'
    """
    if not text.isascii():  # NFKD writes É as an E and then an accent.
        text = unicodedata.normalize("NFKD", text).upper().translate(UNSTROKED)
    return re.sub("[^A-Z0-9]+", "", text.upper())


def tidy(text: str) -> str:
    """Return text in capitals, with single spaces and nothing unprintable.

    >>> tidy(" it’s   Æsop ")
    "IT'S AESOP"
    """
    if not (text.isascii() and text.isprintable()):  # Most text can skip the slow part.
        text = unicodedata.normalize("NFKC", text.translate(STRAIGHTENED))
        text = "".join(char for char in text if char.isprintable() or char.isspace())
        text = text.upper().translate(SPELLED_OUT)
    return " ".join(text.upper().split())


# ---- Asking --------------------------------------------------------------------------


def ask(question: str) -> str:
    """Return the player's answer, tidied."""
    while True:
        answer = input(question)
        if not on_terminal():
            print(tidy(answer))  # A pipe does not echo what is typed.
        # An arrow key types a code such as ESC [ D, which would spoil a right guess.
        if "\033" not in answer and "\N{REPLACEMENT CHARACTER}" not in answer:
            return tidy(answer)
        print("That had an arrow key or an unreadable character. Please type it again.")


def ask_number(question: str, highest: int, default: str = "") -> int:
    """Return a number from 1 to highest. An empty line means default."""
    numbers = [str(number) for number in range(1, highest + 1)]
    while True:
        answer = ask(f"{question} (1-{highest})? ") or default
        if answer in numbers:
            return int(answer)
        slip = "That is not a choice." if answer else "You typed nothing."
        print(f"{slip} Type a number from 1 to {highest}.")


def choose(question: str, options: list[str]) -> str:
    """List the options by number, and return the one that the player picks."""
    cells = [f"{number:3}) {name:21}" for number, name in enumerate(options, start=1)]
    for start in range(0, len(cells), 3):  # Three to a line, so a long list fits.
        print("".join(cells[start : start + 3]).rstrip())
    return options[ask_number(question, len(options)) - 1]


def ask_letter(game: Game, kind: str, allowed: set[str]) -> str:
    """Return an unused letter of the right kind, asking until the player gives one."""
    while True:
        answer = ask(f"Which {kind}? ")
        letter = plain(answer)
        if not answer:
            print(f"You typed nothing. Type one {kind}.")
        elif not letter.isalpha():
            print("That is not a letter from A to Z.")
        elif len(letter) > 1:
            print("One letter at a time, please.")
        elif letter not in allowed:
            print(f"{letter} is not a {kind}.")
        elif letter in game.used:
            print(f"{letter} has already been used.")
        else:
            return letter


# ---- Printing ------------------------------------------------------------------------


def print_board(game: Game, show: Show) -> None:
    """Print the puzzle, the money, the letters used and the four choices."""
    print(f"\nCategory: {show.phrases[game.phrase] or 'none'}\n")
    for line in puzzle_lines(game, shutil.get_terminal_size().columns - 5):
        print("    " + paint(line, YELLOW))
    print("    (~ is a hyphen)" if HIDDEN in game.phrase else "")
    for player, money in game.money.items():
        status = f"${money:,}" if player in game.turns else "out of this game"
        print(f"{label(player, show)}Potential winnings: {status}")
    print("Letters used:", " ".join(sorted(game.used)) or "none")
    for kind, letters in [("consonants", CONSONANTS), ("vowels", VOWELS)]:
        if not hidden_letters(game) & letters:
            print(f"There are no {kind} left.")
    if show.players > 1:
        print(paint(f"Player {game.turns[0]}, it is your turn.", GREEN))
    print(f"1) Spin   2) Buy a vowel (${VOWEL_PRICE})   3) Guess the phrase   4) Quit")


def puzzle_lines(game: Game, width: int) -> list[str]:
    """Return the puzzle wrapped between words. A real hyphen would look hidden."""
    pairs = zip(game.phrase, game.puzzle, strict=True)
    text = "".join("~" if char == HIDDEN else shown for char, shown in pairs)
    return textwrap.wrap(
        text, max(width, 1), break_long_words=False, break_on_hyphens=False
    )


def print_spin(wheel: list[Wedge], stop: int) -> None:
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


def wheel_picture(wheel: list[Wedge], top: int) -> str:
    """Return the upper half of the wheel, with wedge number top at the pointer."""
    wedges = [wheel[place % len(wheel)] for place in range(top - 2, top + 3)]
    names = [f"${wedge:,}" if isinstance(wedge, int) else wedge for wedge in wedges]
    return WHEEL_PICTURE.format(*names)


def print_count(letter: str, count: int) -> None:
    """Say whether the letter is in the phrase, and how many times."""
    if count == 0:
        print(paint(f"Sorry, there is no {letter}.", RED))
    else:
        times = "once" if count == 1 else f"{count} times"
        print(paint(f"Yes! {letter} appears {times}.", GREEN))


def print_result(game: Game, show: Show) -> None:
    """Print the whole phrase, the money won and the running totals."""
    print("\nSolved! The phrase was:" if is_solved(game) else "\nThe phrase was:")
    print(paint(game.phrase, YELLOW))
    if is_solved(game):
        winner = game.turns[0]
        print(paint(f"{label(winner, show)}You win ${game.money[winner]:,}!", GREEN))
    else:
        print("You win nothing." if show.players == 1 else "Nobody wins anything.")
    for player in game.money:
        print(f"{label(player, show)}Running total: ${show.totals[player]:,}")


def label(player: int, show: Show) -> str:
    """Return the start of a line about a player, who needs no name when alone."""
    return f"Player {player} | " if show.players > 1 else ""


def paint(text: str, colour: str) -> str:
    """Return text in colour, where colour is welcome."""
    if on_terminal() and not os.environ.get("NO_COLOR"):
        return f"{colour}{text}\033[0m"
    return text


def on_terminal() -> bool:
    """Return True if a person is playing at a terminal that knows escape codes."""
    is_dumb = os.environ.get("TERM") == "dumb"
    return sys.stdin.isatty() and sys.stdout.isatty() and not is_dumb


@contextmanager
def clean_exit() -> Iterator[None]:
    """Run a `with` block so that no trouble with input or output shows a traceback."""
    for stream in (sys.stdin, sys.stdout):
        if stream is None:
            sys.exit("Cannot play with standard input or output closed.")
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            with suppress(EOFError, KeyboardInterrupt):
                yield
            print("\nThanks for playing!")
        finally:
            sys.stdout.flush()  # So that a closed pipe is noticed here, even by --help.
    except (OSError, KeyboardInterrupt):
        # Nobody is reading. Python would try the unwritten text again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


# ---- Reading a phrase file; a ValueError says what is wrong with it ------------------


def read_text(path: str | Path) -> str:
    """Return the text of a phrase file."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise ValueError(f"it is over {MAX_BYTES // 1_000_000} MB")
        return data.decode("utf-8-sig")
    except OSError as problem:
        raise ValueError(str(problem.strerror).lower()) from None
    except UnicodeDecodeError:
        raise ValueError("it is not UTF-8 text; save it as UTF-8") from None


def parse_phrases(text: str) -> dict[str, str]:
    r"""Return each different phrase in a list or a table, with its category.

    >>> parse_phrases("[Food]\nApple pie\napple pie!")
    {'APPLE PIE': 'FOOD'}
    """
    lines = content_lines(text)
    separators = [each for each in "\t|;," if is_table(lines, each)]
    entries = read_table(lines, separators[0]) if separators else read_list(lines)
    if entries and entries[0][0] in PHRASE_HEADERS and not entries[0][1]:
        del entries[0]  # The header of a single column.
    unique: dict[str, tuple[str, str]] = {}
    for phrase, category in entries:
        spelling = plain(phrase)
        if not LETTERS.isdisjoint(spelling):
            unique.setdefault(spelling, (phrase, category))
    if not unique:
        raise ValueError("it has no phrases with letters from A to Z")
    return dict(unique.values())


def content_lines(text: str) -> list[str]:
    """Return the lines that are not blank, bare punctuation or comments."""
    if not text.strip():
        raise ValueError("it is empty")
    if JSON_START.match(text.lstrip()):
        raise ValueError("it looks like JSON; write one phrase a line")
    lines = text.splitlines()
    for number, line in enumerate(lines, start=1):
        if "\0" in line or "\033" in line:
            raise ValueError(f"line {number} has control codes; save it as UTF-8 text")
        if len(line) > MAX_LINE:
            raise ValueError(f"line {number} is over {MAX_LINE:,} characters")
    return [line for line in lines if not SKIPPED_LINE.match(line.lstrip())]


def read_list(lines: list[str]) -> list[tuple[str, str]]:
    """Return (phrase, category) for each line, going by the [Category] headings."""
    entries = []
    category = ""
    for line in lines:
        heading = HEADING.match(line)
        if heading:
            category = tidy_category(heading[1])
        else:
            entries.append((tidy_cell(LIST_MARK.sub("", line)), category))
    return entries


def is_table(lines: list[str], separator: str) -> bool:
    """Return True if nearly every line is a row of cells between separators."""
    rows = [line.split(separator) for line in lines if separator in line]
    if any(map(is_header, rows[:TITLE_ROWS])):
        return True
    if len(rows) < max(2, 0.75 * len(lines)) or any(map(HEADING.match, lines)):
        return False
    if separator not in ",;" or usual_width(rows) > 1:
        return True
    # With a space after each comma this may be prose, such as "EASY COME, EASY GO".
    # It is a table only if some column repeats a lot or holds numbers.
    return any(
        len(set(column)) <= len(rows) / 2 or not holds_words(column)
        for column in zip(*rows, strict=False)
    )


def usual_width(rows: list[list[str]]) -> int:
    """Return how many cells most rows have, not counting any that follow a space."""
    return 1 + mode(sum(cell[:1] != " " for cell in row[1:]) for row in rows[:1000])


def is_header(row: list[str]) -> bool:
    """Return True if the row names both a phrase column and a category column."""
    names = {plain(cell) for cell in row}
    return bool(names & set(PHRASE_HEADERS) and names & set(CATEGORY_HEADERS))


def read_table(lines: list[str], separator: str) -> list[tuple[str, str]]:
    """Return (phrase, category) for each row below any title and header."""
    rows = split_rows(lines, separator)
    headers = [row for row in rows[:TITLE_ROWS] if is_header(row)]
    if headers:
        rows = rows[rows.index(headers[0]) + 1 :]
        phrase_at, category_at, width = columns_by_name(headers[0])
    else:
        phrase_at, category_at, width = columns_by_repeats(rows)
    entries = []
    for row in rows:
        if len(row) > width and separator in ",;":  # The phrase holds the separator.
            end = phrase_at + 1 + len(row) - width
            row[phrase_at:end] = [separator.join(row[phrase_at:end])]
        cells = row[:width] + [""] * width  # A missing cell counts as blank.
        entries.append((tidy_cell(cells[phrase_at]), tidy_category(cells[category_at])))
    return entries if headers else skip_titles(entries)


def split_rows(lines: list[str], separator: str) -> list[list[str]]:
    """Return the cells of each row. A quoted cell may hold separators or span lines."""
    rows: list[list[str]] = []
    ended = [line.rstrip(" ") + "\n" for line in lines]
    try:
        for row in csv.reader(ended, delimiter=separator, strict=True):
            rows.append(row)
    except csv.Error:
        near = tidy(lines[len(rows)])[:40]
        raise ValueError(f"a quotation mark is out of place near {near}") from None
    return rows


def columns_by_name(header: list[str]) -> tuple[int, int, int]:
    """Return the phrase column, the category column and the width of the table."""
    names = [plain(cell) for cell in header]
    phrase = [name for name in PHRASE_HEADERS if name in names][0]
    category = [name for name in CATEGORY_HEADERS if name in names][0]
    return names.index(phrase), names.index(category), len(names)


def columns_by_repeats(rows: list[list[str]]) -> tuple[int, int, int]:
    """Do as columns_by_name, with no header: categories repeat and phrases do not."""
    width = usual_width(rows)
    if width == 1:  # Every separator has a space after it.
        width = min(multimode(map(len, rows)))
    columns = list(zip(*[row for row in rows if len(row) >= width], strict=False))
    variety = [len(set(column)) for column in columns]
    worded = [place for place in range(width) if holds_words(columns[place])]
    worded.sort(key=lambda place: (variety[place], len("".join(columns[place]))))
    if not worded or (len(worded) > 2 and variety[worded[-1]] == variety[worded[-2]]):
        raise ValueError("its columns are unclear; head two Category and Phrase")
    phrase_at = worded.pop()
    # A column that says the same all the way down is a last resort; then a blank one.
    varied = [place for place in worded if len(set(columns[place][1:])) > 1]
    return phrase_at, (varied or worded or [width])[0], width


def holds_words(column: tuple[str, ...]) -> bool:
    """Return True if most cells are words, unlike ids, dates and occasional notes."""
    sample = column[:100]
    worded = [c for c in sample if sum(map(str.isalpha, c)) > sum(map(str.isdigit, c))]
    return len(worded) > len(sample) / 2


def skip_titles(entries: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Return the entries without a title, or a header in words that we do not know."""
    full = [entry for entry in entries if all(entry)]
    if not full:
        return entries
    # In a header such as "Kategorie;Rätsel", no other row shares the "category".
    phrase, category = full[0]
    is_lone = [entry[1] for entry in full].count(category) == 1
    is_short = " " not in phrase and mode(" " in entry[0] for entry in full)
    is_named = phrase in PHRASE_HEADERS or category in CATEGORY_HEADERS
    start = entries.index(full[0])
    if is_lone and (is_short or is_named):
        start += 1
    return entries[start:]


def tidy_cell(text: str) -> str:
    """Return text tidied, without the quotes and separators that a spreadsheet adds."""
    text = tidy(text).rstrip(",; ")
    if text.startswith('"') and re.fullmatch('"([^"]|"")*"', text):
        return text[1:-1].replace('""', '"').strip()
    return text


def tidy_category(text: str) -> str:
    """Return a category's name, the same however it was typed."""
    return tidy_cell(text).strip("[].: ")


if __name__ == "__main__":
    main()
