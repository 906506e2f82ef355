"""Seating a club night, at which people come alone and change tables every round."""
