"""Text to a Board, and back."""
