"""Wiring only: settings, routes and the command line."""
