"""The simulated people, who use the public API and record all that they send and see."""
