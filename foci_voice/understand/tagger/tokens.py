"""Words as the encoder's tokens."""

from functools import lru_cache
from pathlib import Path

from foci_voice.understand.text.words import Word

TOKENS_IN_A_WORD = 6  # the rest of a longer one is not read
MOST_TOKENS = 500  # of the encoder's 512


class Tokeniser:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
        self._tokenizer.no_padding()
        self._opening, self._separator = self._tokenizer.encode("").ids
        self._tokenizer.encode_special_tokens = True  # so that "</s>" in her text is only text
        self._tokens = lru_cache(maxsize=20_000)(self._tokens_of)

    def _tokens_of(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _parts(self, word: Word, before: Word | None) -> tuple[list[int], list[int], list[int]]:
        """The tokens before a word, of it, and after it."""
        is_spaced = not before or before.take != word.take or " " in before.tail
        head = self._tokens(" " * is_spaced + word.head[:2]) if word.head else []
        own = self._tokens(" " * (is_spaced and not head) + word.text[:40])[:TOKENS_IN_A_WORD]
        return head[:1], own or [self._separator], self._tokens(word.tail.strip()[:3])[:1]

    def length(self, word: Word) -> int:
        """About as many tokens as the word takes."""
        return sum(map(len, self._parts(word, None)))

    def tokens(self, words: list[Word]) -> tuple[list[int], list[int]]:
        """The tokens, with a separator after each take, and the index of each word's first."""
        # RoBERTa blurs a word that comes straight after its own marks, so each take follows a full stop.
        stop = self._tokens(".")
        tokens, firsts = [self._opening, *stop], []
        for before, word in zip([None, *words], words, strict=False):
            head, own, tail = self._parts(word, before)
            tokens += [self._separator, *stop] * bool(before and before.take != word.take) + head
            firsts.append(min(len(tokens), MOST_TOKENS))
            tokens += own + tail
        return [*tokens[: MOST_TOKENS + 1], self._separator], firsts
