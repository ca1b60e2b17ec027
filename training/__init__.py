"""Trains the reader's layers from the labelled takes in `takes/`."""
