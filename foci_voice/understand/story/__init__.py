"""Her words, less what she did not mean for the page."""
