"""Checks a recorded history against what is promised. Nothing here does I/O."""
