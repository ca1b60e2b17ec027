"""When the photo was taken."""
