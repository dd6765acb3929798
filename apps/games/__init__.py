"""Live games, the computer's turn and the archive."""
