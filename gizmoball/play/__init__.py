"""Play mode.

`match` has the rules of a game, `rewind` records it, and `aims` gives advice. `state`
adds the menu and the high `scores`. `controls` turns a terminal's keys into a board's,
`view` and `panel` draw, and `loop` joins them all to the terminal and the clock.
"""
