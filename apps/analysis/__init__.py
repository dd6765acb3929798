"""Positions and records that belong to no game here: threats, and reading files."""
