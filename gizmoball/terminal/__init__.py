"""All reading from the user's terminal, and all writing to it.

stdio.py prints and reads plain lines. screen.py takes over the full screen, with
decode.py for its keys and styles.py for its colours.
"""
