"""Answers to the three exercises at the top of pole_code.py.

The first two are dictionaries of edits, from a piece of the script to the text that
replaces it.

3. The balls start all down, so that code would be matched before the first click.
   main() would skip its inner loop, and the player would win without playing.
"""

MOVE = "move_ball(heights, int(choice) - 1)\n"

# Four poles make 15 codes, and a click can try only one. Clicking the poles in the
# order 1 2 1 3 1 2 1 4 1 2 1 3 1 2 1 tries them all, so 15 clicks must still win.
FOUR_POLES = {
    "\nPOLES = 3": "\nPOLES = 4",
    "LOSING_CLICKS = POLES + 2": "LOSING_CLICKS = 16",
}

NICE_MOVE = {
    MOVE: MOVE
    + """\
                pole = int(choice) - 1
                if word_for(heights[pole]) == code[pole]:
                    say("Nice move!")
""",
}
