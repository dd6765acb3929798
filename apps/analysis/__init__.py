"""The coach: threats, records, analysis, hints, reviews and puzzles."""
