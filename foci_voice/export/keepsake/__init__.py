"""The books whose pages are laid out by their pictures and stories: the keepsake, and the album."""
