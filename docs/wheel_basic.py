"""Wheel of Fortune, week two: wheel_design.py, with its stubs filled in."""

import random
import sys

VOWELS = list("AEIOU")
CONSONANTS = list("BCDFGHJKLMNPQRSTVWXYZ")
VOWEL_PRICE = 250
BANKRUPT = 0  # Every other wedge is a number of dollars.
WHEEL = [500, 300, 700, 250, 600, 400, 800, 350, 900, 650, BANKRUPT, 1000, 450, 550]
SPIN, BUY, SOLVE, QUIT = 1, 2, 3, 4
CHOICES = [SPIN, BUY, SOLVE, QUIT]
PLAYING, WON, LOST, GAVE_UP = "playing", "won", "lost", "gave up"  # The outcomes.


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
    phrases = []
    file = open(filename, encoding="utf-8-sig")  # UTF-8, as any editor saves it.
    for line in file:
        phrase = " ".join(line.upper().split())  # Single spaces, and no newline.
        if plain(phrase) != "" and phrase[0] not in "[#" and phrase.isprintable():
            phrases.append(phrase)
    file.close()
    if len(phrases) == 0:
        sys.exit(f"There are no phrases in {filename}.")
    return phrases


def hide_letters(phrase: str) -> list[str]:
    """Return the puzzle for a phrase: its characters, with a dash for each letter.

    >>> hide_letters("I'M 9!")
    ['-', "'", '-', ' ', '9', '!']
    """
    puzzle = []
    for char in phrase:
        if char in VOWELS + CONSONANTS:
            puzzle.append("-")
        else:
            puzzle.append(char)
    return puzzle


def print_board(puzzle: list[str], used: list[str], winnings: int) -> None:
    """Print the puzzle, the money, the letters used and the four choices."""
    print(f"\n    {''.join(puzzle)}\n\nPotential winnings: ${winnings:,}")
    if len(used) == 0:
        print("Letters used: none")
    else:
        print("Letters used:", " ".join(sorted(used)))
    print(f"1) Spin   2) Buy a vowel (${VOWEL_PRICE})   3) Guess the phrase   4) Quit")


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


def can_pick(letters: list[str], used: list[str]) -> bool:
    """Return True if one of these letters is still unused. If none is, say so.

    >>> can_pick(["A", "E"], ["A", "T"])
    True
    >>> can_pick(["A", "E"], ["E", "T", "A"])
    You have used all of those letters.
    False
    """
    for letter in letters:
        if letter not in used:
            return True
    print("You have used all of those letters.")
    return False


def can_pay(money: int) -> bool:
    """Return True if the money is enough for a vowel. If it is not, say so.

    >>> can_pay(250)
    True
    >>> can_pay(249)
    A vowel costs $250, and you have only $249.
    False
    """
    if money < VOWEL_PRICE:
        print(f"A vowel costs ${VOWEL_PRICE}, and you have only ${money}.")
    return money >= VOWEL_PRICE


def spin_wheel(wheel: list[int]) -> int:
    """Pick a random wedge, show it, and return it."""
    wedge = random.choice(wheel)
    if wedge == BANKRUPT:
        print("The wheel stops on BANKRUPT!")
    else:
        print(f"The wheel stops on ${wedge:,}.")
    return wedge


def ask_letter(kind: str, allowed: list[str], used: list[str]) -> str:
    """Return an allowed, unused letter, asking until the player gives one.

    The player may type it in either case, and it is returned as a capital.
    """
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
    used.append(letter)
    for place in range(len(phrase)):
        if phrase[place] == letter:
            puzzle[place] = letter
    count = phrase.count(letter)
    if count == 0:
        print(f"There is no {letter}.")
    elif count == 1:
        print(f"Yes! {letter} appears once.")
    else:
        print(f"Yes! {letter} appears {count} times.")
    return count


def guess_phrase(phrase: str) -> str:
    """Ask for the phrase, in any case. Return WON, LOST or, after no guess, PLAYING."""
    guess = plain(ask("What is the phrase? "))
    if guess == plain(phrase):
        return WON
    if len(guess) < 2:
        print("That is not a whole phrase, so nothing is lost.")
        return PLAYING
    print("Sorry, that is not the phrase.")
    return LOST


def is_solved(puzzle: list[str], phrase: str) -> bool:
    """Return True if no letter is still hidden.

    >>> is_solved(list("-O-O"), "YOYO"), is_solved(list("YO-YO"), "YO-YO")
    (False, True)
    """
    return puzzle == list(phrase)


def print_result(phrase: str, outcome: str, winnings: int) -> None:
    """Print the phrase and the prize: the winnings if outcome is WON, or else $0."""
    print(f"\nThe phrase was:\n{phrase}")
    if outcome == WON:
        print(f"You win ${winnings:,}!")
    else:
        print("You win nothing.")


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
    except FileNotFoundError:
        sys.exit("Cannot find phrases.txt. Run the game from the folder that holds it.")
    except (OSError, UnicodeError) as problem:  # Such as a file that is not UTF-8.
        sys.exit(f"Cannot read or write the game's text: {problem}.")
