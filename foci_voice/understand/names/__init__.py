"""Proper names: where they are, what they name, and how they are spelt."""
