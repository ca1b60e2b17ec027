"""What one take means: from its tags, and from memory, to a reading."""
