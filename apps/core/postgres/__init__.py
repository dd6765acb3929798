"""Django's PostgreSQL backend, made to fail fast, so that live play never queues behind a dead database."""
