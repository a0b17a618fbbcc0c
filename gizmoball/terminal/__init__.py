"""The user's terminal: the full screen, its keys, and plain lines in and out."""
