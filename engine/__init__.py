"""Five-in-a-row without a server: the referee and the computer player."""
