"""The layers above the encoder's lower ones: a reader of words, and a linker of mentions."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from foci_voice.understand.tagger.encoder import LOWER_LAYERS
from foci_voice.understand.tagger.features import PAIR_FEATURES, WORD_FEATURES
from foci_voice.understand.tagger.labels import KINDS, PURPOSES, TAGS
from training.batches import Batch
from training.pretrained import EncoderLayer, LowerLayers, Published

UPPER_LAYERS = 2
WIDTH = 384  # of a word's state
PAIR_WIDTH = 128


class WordReader(nn.Module):
    """Gives each word's purpose and tag, and a state for the linker."""

    def __init__(self, published: Published) -> None:
        super().__init__()
        width = published.shape["hidden_size"]
        self.layers = nn.ModuleList(EncoderLayer(published, LOWER_LAYERS + n) for n in range(UPPER_LAYERS))
        # A few of RoBERTa's dimensions are a hundred times the rest.
        self.norm, self.upper_norm = nn.BatchNorm1d(width), nn.BatchNorm1d(width)
        self.upper_entry = nn.Linear(width, WIDTH, bias=False)
        self.entry, self.extra = nn.Linear(width, WIDTH), nn.Linear(WORD_FEATURES, WIDTH)
        self.recurrent = nn.ModuleList(
            nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True) for _ in range(2)
        )
        self.purpose, self.tag = nn.Linear(WIDTH, len(PURPOSES)), nn.Linear(WIDTH, TAGS)
        self.dropout = nn.Dropout(0.25)

    def forward(
        self,
        tokens: Tensor,
        firsts: Tensor,
        features: Tensor,
        mask: Tensor | None = None,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The takes of a batch are of about one length, so the few padded words are simply read."""

        def words(vectors: Tensor, norm: nn.Module) -> Tensor:
            vectors = vectors.gather(1, firsts[..., None].expand(-1, -1, vectors.shape[-1]))
            return self.dropout(norm(vectors.transpose(1, 2)).transpose(1, 2))

        states = self.entry(words(tokens, self.norm)) + self.extra(features)
        for layer in self.layers:
            tokens = layer(tokens, mask)
        states = states + self.upper_entry(words(tokens, self.upper_norm))
        for layer in self.recurrent:
            states = 0.5 * states + layer(self.dropout(states))[0]
        dropped = self.dropout(states)
        return self.purpose(dropped), self.tag(dropped), states


class Linker(nn.Module):
    """Gives whether each mention is the photo's and is a slip, and whether it is, or owns, each other."""

    def __init__(self) -> None:
        super().__init__()
        self.ends, self.kind = nn.Linear(4 * WIDTH, 2 * PAIR_WIDTH), nn.Embedding(len(KINDS), 2 * PAIR_WIDTH)
        self.sides = nn.Linear(2 * PAIR_WIDTH, 4 * PAIR_WIDTH)
        self.features = nn.ModuleList(nn.Embedding(size, PAIR_WIDTH) for size in PAIR_FEATURES)
        self.pair = nn.Sequential(nn.GELU(), nn.Linear(PAIR_WIDTH, PAIR_WIDTH), nn.GELU())
        self.link, self.own = nn.Linear(PAIR_WIDTH, 2), nn.Linear(3 * PAIR_WIDTH, 2)
        self.dropout = nn.Dropout(0.15)
        for embedding in (self.kind, *self.features):
            nn.init.normal_(embedding.weight, std=0.3)

    def forward(
        self, states: Tensor, mentions: Tensor, pairs: Tensor, is_real: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """Of one take; or of a batch, if `is_real` says which mentions are not padding."""
        states = functional.pad(states, (0, 0, 1, 1))
        first, last = mentions[..., :1] + 1, mentions[..., 1:2] + 1
        across = torch.zeros(WIDTH, dtype=torch.long)
        ends = torch.cat([states.gather(-2, at + across) for at in (first - 1, first, last, last + 1)], -1)
        each = self.dropout(functional.gelu(self.ends(self.dropout(ends)) + self.kind(mentions[..., 2])))
        one, other, left, right = self.sides(each).chunk(4, -1)
        both = one.unsqueeze(-2) + other.unsqueeze(-3) + left.unsqueeze(-2) * right.unsqueeze(-3)
        both = self.pair(both + sum(embed(pairs[..., n]) for n, embed in enumerate(self.features)))
        real = both if is_real is None else both.masked_fill(~is_real[:, None, :, None], -1)
        return self.own(torch.cat([each, real.amax(-2)], -1)), self.link(both)


class Network(nn.Module):
    def __init__(self, published: Published) -> None:
        super().__init__()
        self.lower, self.reader, self.linker = LowerLayers(published), WordReader(published), Linker()

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Scores for purposes, tags, mentions and pairs of mentions."""
        mask = (batch.tokens >= 0)[:, None, None]
        vectors = self.lower(batch.tokens.clamp(min=0), mask)
        purposes, tags, states = self.reader(vectors, batch.firsts, batch.features, mask)
        states = states * (batch.tags >= 0)[..., None]
        return purposes, tags, *self.linker(states, batch.mentions, batch.pairs, batch.own[..., 1] >= 0)
