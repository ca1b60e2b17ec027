"""Taking words back: whether she has asked to, and how much she means."""
