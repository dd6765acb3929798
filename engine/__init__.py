"""Five-in-a-row without a server: the referee, game records and the computer player."""
