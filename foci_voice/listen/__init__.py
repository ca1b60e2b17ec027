"""Microphone, talk key and Whisper: sound in, words out."""
