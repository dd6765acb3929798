"""What every app needs: errors, Redis, rate limits, sockets and the processes."""
