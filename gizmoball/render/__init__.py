"""State to pictures and words. Nothing here prints, so tests compare text."""
