"""A card is the sum of its steps' readings, with today's names for the things that they point at."""
