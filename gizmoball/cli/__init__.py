"""The command line: its arguments, the opening menu, and what each command does."""
