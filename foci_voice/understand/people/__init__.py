"""Who is in the photo."""
