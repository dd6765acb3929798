"""Makes the network's weights from the engine's own games. `docs/engine.md` says how to run it."""
