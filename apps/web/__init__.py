"""The reference client: static files that use only the public API."""
