"""Words to card: the built-in reader, its memory, and spoken corrections."""
