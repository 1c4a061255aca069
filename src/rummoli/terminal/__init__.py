"""A whole game in a terminal. docs/terminal.md describes it."""
