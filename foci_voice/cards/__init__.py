"""The plain data types."""
