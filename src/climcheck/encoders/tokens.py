"""Turns a text, or a pair of texts, into the numbers that a model reads."""

import json
from pathlib import Path

from tokenizers import Tokenizer
from tokenizers.models import Unigram

MAX_TOKENS = 512


class Tokens:
    """Indexing all of a unigram vocabulary takes longer than a check, and hundreds of megabytes.

    So each text is split by a tokenizer that knows only the pieces that occur in it.
    """

    def __init__(self, published: Path) -> None:
        description = json.loads(published.read_bytes())
        model = description["model"]
        self._pieces: list[tuple[str, float]] = []
        if model.get("type") == "Unigram":
            self._pieces, self._unknown = list(map(tuple, model["vocab"])), model["unk_id"]
            self._ids = {piece: number for number, (piece, _) in enumerate(self._pieces)}
            self._longest = max(map(len, self._ids))
            model["vocab"] = self._pieces[: self._unknown + 1]
        self._tokenizer = _limited(Tokenizer.from_str(json.dumps(description)))

    def encode(self, text: str, other: str | None = None) -> tuple[list[int], list[int]]:
        """Each token's number, and which of the texts it is from."""
        if not self._pieces:
            encoding = self._tokenizer.encode(text, other)
            return encoding.ids, encoding.type_ids
        encoding = self._fitted_to(text, other or "").encode(text, other)
        return [self._ids.get(token, self._unknown) for token in encoding.tokens], encoding.type_ids

    def _fitted_to(self, *texts: str) -> Tokenizer:
        normalizer, splitter = self._tokenizer.normalizer, self._tokenizer.pre_tokenizer
        words = {
            w for t in texts for w, _ in splitter.pre_tokenize_str(normalizer.normalize_str(t))
        }
        present = {
            self._ids.get(word[start:end], self._unknown)
            for word in words
            for start in range(len(word))
            for end in range(start + 1, min(start + self._longest, len(word)) + 1)
        }
        # The special tokens come first in the vocabulary. Without them, a typed one stays text.
        kept = [self._unknown, *sorted(number for number in present if number > self._unknown)]
        fitted = Tokenizer(Unigram([self._pieces[number] for number in kept], 0))
        fitted.normalizer, fitted.pre_tokenizer = normalizer, splitter
        fitted.post_processor = self._tokenizer.post_processor
        return _limited(fitted)


def _limited(tokenizer: Tokenizer) -> Tokenizer:
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    tokenizer.encode_special_tokens = True  # A typed "[SEP]" stays text.
    return tokenizer
