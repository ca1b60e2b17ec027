"""The commands. Each is imported only when it is run, so that none is slow to start."""
