"""Puts an engine that speaks the Gomocup protocol online, through the public API."""
