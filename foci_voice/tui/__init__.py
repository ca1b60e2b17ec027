"""The screen in the terminal: shows the sitting and sends it what she asks for."""
