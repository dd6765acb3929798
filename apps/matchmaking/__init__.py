"""Seeks, pairing, challenges and rematches."""
