"""How much one file may ask of the reader. Below these, its work grows in step with the file."""

MAX_BYTES = 1 << 20
MAX_GAMES = 5_000
MAX_NESTING = 1_000  # Some editors open a variation for every move.

# Moves and set-up stones together. SGF can set up a whole board in ten bytes.
MAX_STONES_IN_GAME = 1_000
MAX_STONES_IN_FILE = 200_000

# Steps of renju's recursive double-three test, which a real game seldom needs at all.
MAX_FOUL_TRIALS = 20_000

MAX_NAME_LENGTH = 200
