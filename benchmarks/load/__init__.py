"""Thousands of rated games over sockets, beside two baselines."""
