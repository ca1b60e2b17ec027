"""Proof-reading: what is still open in a collection, and a browser page on which to settle it."""
