"""Hearing names: what she may have said, what she chose, and what she spelt."""
