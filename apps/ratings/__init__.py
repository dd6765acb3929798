"""Glicko-2 ratings, their history and the leaderboard."""
