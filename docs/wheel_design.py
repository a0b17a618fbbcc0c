"""Wheel of Fortune, week one: a top-down design that runs.

main() is finished. Every function that it calls is a stub: it has its parameters, a
comment on its job, a print to show that it was called, and a sample return value.
Run this file to watch one game go by. In week two, fill in the stubs one at a time, in
any order; main() need not change. Two finished helpers are at the end, for you to use.

Some stubs have examples, after >>>. Your messages may be in your own words.
After each stub, check your work with: python3 check_lab.py wheel_design.py
"""

import random

VOWELS = list("AEIOU")
CONSONANTS = list("BCDFGHJKLMNPQRSTVWXYZ")
VOWEL_PRICE = 250
BANKRUPT = 0  # Every other wedge is a number of dollars.
WHEEL = [500, 300, 700, 250, 600, 400, 800, 350, 900, 650, BANKRUPT, 1000, 450, 550]
SPIN, BUY, SOLVE, QUIT = 1, 2, 3, 4
CHOICES = [SPIN, BUY, SOLVE, QUIT]
PLAYING, WON, LOST, GAVE_UP = "playing", "won", "lost", "gave up"  # The outcomes.

SAMPLE_CHOICES = [SPIN, BUY, SOLVE]  # These stand in for a player.


def main() -> None:
    """Play one game of Wheel of Fortune."""
    phrase = random.choice(read_phrases("phrases.txt"))
    puzzle = hide_letters(phrase)  # "WE LOVE CS" starts as list("-- ---- --").
    used: list[str] = []  # The letters that have been picked.
    winnings = 0
    outcome = PLAYING
    while outcome == PLAYING:
        print_board(puzzle, used, winnings)
        choice = ask_number("Your choice", len(CHOICES))
        if choice == SPIN and can_pick(CONSONANTS, used):
            wedge = spin_wheel(WHEEL)
            if wedge == BANKRUPT:
                outcome = LOST
            else:
                letter = ask_letter("consonant", CONSONANTS, used)
                winnings += wedge * play_letter(letter, phrase, puzzle, used)
        elif choice == BUY and can_pick(VOWELS, used) and can_pay(winnings):
            letter = ask_letter("vowel", VOWELS, used)
            play_letter(letter, phrase, puzzle, used)
            winnings -= VOWEL_PRICE
        elif choice == SOLVE:
            outcome = guess_phrase(phrase)
        elif choice == QUIT:
            outcome = GAVE_UP
        if is_solved(puzzle, phrase):
            outcome = WON
    print_result(phrase, outcome, winnings)


def read_phrases(filename: str) -> list[str]:
    """Return the file's lines in capitals, but no blanks, [headings] or # comments."""
    print("read_phrases from", filename)
    return ["WE LOVE CS"]


def hide_letters(phrase: str) -> list[str]:
    """Return the puzzle for a phrase: its characters, with a dash for each letter.

    >>> hide_letters("I'M 9!")
    ['-', "'", '-', ' ', '9', '!']
    """
    print("hide_letters of", phrase)
    return ["-"] * len(phrase)


def print_board(puzzle: list[str], used: list[str], winnings: int) -> None:
    """Print the puzzle, the money, the letters used and the four choices."""
    print("print_board with", "".join(puzzle), "and winnings", winnings)


def ask_number(question: str, highest: int) -> int:
    """Return a number from 1 to highest, asking until the player gives one."""
    print("  ask_number up to", highest)
    if len(SAMPLE_CHOICES) == 0:
        return QUIT
    return SAMPLE_CHOICES.pop(0)


def can_pick(letters: list[str], used: list[str]) -> bool:
    """Return True if one of these letters is still unused. If none is, say so.

    >>> can_pick(["A", "E"], ["A", "T"])
    True
    >>> can_pick(["A", "E"], ["E", "T", "A"])
    You have used all of those letters.
    False
    """
    print("  can_pick")
    return True


def can_pay(money: int) -> bool:
    """Return True if the money is enough for a vowel. If it is not, say so.

    >>> can_pay(250)
    True
    >>> can_pay(249)
    A vowel costs $250, and you have only $249.
    False
    """
    print("  can_pay with", money)
    return True


def spin_wheel(wheel: list[int]) -> int:
    """Pick a random wedge, show it, and return it."""
    print("  spin_wheel")
    return 400


def ask_letter(kind: str, allowed: list[str], used: list[str]) -> str:
    """Return an allowed, unused letter, asking until the player gives one.

    The player may type it in either case, and it is returned as a capital.
    """
    print("  ask_letter for a", kind)
    if kind == "vowel":
        return "O"
    return "L"


def play_letter(letter: str, phrase: str, puzzle: list[str], used: list[str]) -> int:
    """Add the letter to used and to puzzle. Say and return how often it appears.

    >>> puzzle, used = list("---"), []
    >>> play_letter("E", "BEE", puzzle, used)
    Yes! E appears 2 times.
    2
    >>> play_letter("Z", "BEE", puzzle, used)
    There is no Z.
    0
    >>> puzzle, used
    (['-', 'E', 'E'], ['E', 'Z'])
    """
    print("  play_letter", letter)
    return phrase.count(letter)


def guess_phrase(phrase: str) -> str:
    """Ask for the phrase, in any case. Return WON, LOST or, after no guess, PLAYING."""
    print("  guess_phrase")
    return WON


def is_solved(puzzle: list[str], phrase: str) -> bool:
    """Return True if no letter is still hidden.

    >>> is_solved(list("-O-O"), "YOYO"), is_solved(list("YO-YO"), "YO-YO")
    (False, True)
    """
    print("  is_solved")
    return False


def print_result(phrase: str, outcome: str, winnings: int) -> None:
    """Print the phrase and the prize: the winnings if outcome is WON, or else $0."""
    print("print_result with", phrase, "and", outcome, "and winnings", winnings)


def ask(question: str) -> str:
    """Return the player's answer, without any spaces round it."""
    return input(question).strip()


def plain(text: str) -> str:
    """Return only the letters and digits of text, in capitals: "It's 9" is "ITS9"."""
    kept = ""
    for char in text.upper():
        if char.isalnum():
            kept += char
    return kept


if __name__ == "__main__":
    try:
        main()
    except (KeyboardInterrupt, EOFError):  # Ctrl-C, or the end of the input.
        print("\nYou win nothing.")
