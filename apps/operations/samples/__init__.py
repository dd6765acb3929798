"""Data of every kind, made through the API, with what a later release must still answer about it."""
