"""Wheel of Fortune, week one: a top-down design that runs.

main() is finished. Every function that it calls is a stub: it has its parameters, a
comment on its job, a print to show that it was called, and a sample return value.
Run this file to watch one game go by. In week two, fill in the stubs one at a time;
main() need not change. wheel_basic.py is the result.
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
    """Return the file's lines in capitals, without its [headings] and # comments."""
    print("read_phrases from", filename)
    return ["WE LOVE CS"]


def hide_letters(phrase: str) -> list[str]:
    """Return the puzzle for a phrase: its characters, with a dash for each letter."""
    print("hide_letters of", phrase)
    return list("-- ---- --")


def print_board(puzzle: list[str], used: list[str], winnings: int) -> None:
    """Print the puzzle, the money, the letters used and the four choices."""
    print("print_board with", "".join(puzzle), "and winnings", winnings)


def ask_number(question: str, highest: int) -> int:
    """Return a number from 1 to highest, asking until the player gives one."""
    print("  ask_number up to", highest)
    return SAMPLE_CHOICES.pop(0)


def can_pick(letters: list[str], used: list[str]) -> bool:
    """Return True if one of these letters is still unused. If none is, say so."""
    print("  can_pick")
    return True


def can_pay(money: int) -> bool:
    """Return True if the money is enough for a vowel. If it is not, say so."""
    print("  can_pay with", money)
    return True


def spin_wheel(wheel: list[int]) -> int:
    """Pick a random wedge, show it, and return it."""
    print("  spin_wheel")
    return 400


def ask_letter(kind: str, allowed: list[str], used: list[str]) -> str:
    """Return an unused letter of the right kind, asking until the player gives one."""
    print("  ask_letter for a", kind)
    return allowed[0]


def play_letter(letter: str, phrase: str, puzzle: list[str], used: list[str]) -> int:
    """Add the letter to used and to puzzle. Say and return how often it appears."""
    print("  play_letter", letter)
    return 1


def guess_phrase(phrase: str) -> str:
    """Ask for the whole phrase. Return WON, LOST or, after no guess, PLAYING."""
    print("  guess_phrase")
    return WON


def is_solved(puzzle: list[str], phrase: str) -> bool:
    """Return True if no letter is still hidden."""
    print("  is_solved")
    return False


def print_result(phrase: str, outcome: str, winnings: int) -> None:
    """Print the phrase and the money won."""
    print("print_result with", phrase, "and", outcome, "and winnings", winnings)


if __name__ == "__main__":
    main()
