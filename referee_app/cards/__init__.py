"""The cards themselves: their order and forms, and rulings from them."""
