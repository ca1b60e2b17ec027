"""The one flow, from a take or a correction to a saved card."""
