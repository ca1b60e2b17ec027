"""Where the photo was taken."""
