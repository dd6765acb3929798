"""The compiled search. Nothing here is public."""
