"""Small parts that the screens are built from."""
