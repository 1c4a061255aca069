"""A game as files to take away. None holds a seed, or a card of a hand that is still to finish."""
