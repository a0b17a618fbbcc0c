"""The editor.

A `document` is a board with its history and its file. `typed` obeys command lines,
from the `:` prompt or a pipe. On a full screen, `view` draws, `desk` has the cursor
and asks the questions, and `tools` has what each key does.
"""
