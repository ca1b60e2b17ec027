"""A language model checks the built-in card, and a guard checks the model."""
