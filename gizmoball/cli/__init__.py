"""The command line: its arguments, its menu, and what each subcommand does."""
