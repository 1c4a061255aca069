"""Playing out a deal file: a game as it was dealt and called at a real table."""
