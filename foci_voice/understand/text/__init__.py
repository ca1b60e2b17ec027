"""Words, word lists and the weighing of cues: what every part of the reader is built on."""
