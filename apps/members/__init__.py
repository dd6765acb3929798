"""What happens to one player across every app: signing in, renaming, exporting, leaving, being banned."""
