"""What an operator needs: health, metrics, checks, backups and sample data."""
