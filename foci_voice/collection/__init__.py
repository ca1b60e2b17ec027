"""Finding scans, and storing records, recordings and the family."""
