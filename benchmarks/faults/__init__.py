"""A Jepsen-style test: people play while faults are injected, and then the history is checked."""
