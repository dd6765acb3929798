"""Other people's apps, and what players have allowed them."""
