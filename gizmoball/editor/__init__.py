"""The editor.

A `document` is a board with its history and its file. `typed` obeys command lines,
with `edits` for those that change the board; they come from `piped` or the `:` prompt.
On a full screen, `mode` is the loop, `placing` and `wiring` are what the keys do,
`desk` has the cursor and asks the questions, and `view` draws.
"""
