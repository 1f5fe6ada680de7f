"""The shared encoder, with a head that scores every span of the texts for every query."""

import torch
from torch import Tensor, nn

from inglenook.models.clerk.packing import Role
from training.clerk.likeness import Likeness
from training.network import HEADS, REACH, WIDTH, Layer, Network

_MATCH_WIDTH = 128
_FIRST_ODDS = -7.0  # there are a thousand spans to each value


def _attention(layer: Layer, rows: Tensor, relative: Tensor, hidden: Tensor) -> Tensor:
    """The layer's own, for a batch. Positions run in order, which saves its slow gathers."""
    shape = (HEADS, hidden.shape[0], hidden.shape[2], -1)

    def by_head(flat: Tensor) -> Tensor:
        return flat.reshape(-1, HEADS, WIDTH // HEADS).transpose(0, 1).contiguous()

    query, key, value = (by_head(each(rows)) for each in (layer.query, layer.key, layer.value))
    to_position = query @ by_head(layer.key(relative.flip(0))).transpose(1, 2)
    from_position = key @ by_head(layer.query(relative)).transpose(1, 2)
    scores = query.reshape(shape) @ key.reshape(shape).transpose(2, 3) + hidden.to(query.dtype)
    scores = scores + _skewed(to_position, shape) + _skewed(from_position, shape).transpose(2, 3)
    attended = (scores * (3 * WIDTH / HEADS) ** -0.5).softmax(-1) @ value.reshape(shape)
    return layer.mix(attended.permute(1, 2, 0, 3).reshape(-1, WIDTH))


def _skewed(scores: Tensor, shape: tuple[int, ...]) -> Tensor:
    """From by token and distance to by token and token: each row slides one further left."""
    heads, sheets, length, _ = shape
    return scores.reshape(heads, sheets, -1)[..., length - 1 : -1].reshape(shape)[..., :length]


class ClerkNetwork(nn.Module):
    def __init__(self, base: Network, dropout: float = 0.0) -> None:
        super().__init__()
        for name, buffer in base.named_buffers():
            self.register_buffer(name, buffer)
        self.word_norm, self.layers = base.word_norm, base.layers
        self.drop = nn.Dropout(dropout)
        self.roles = nn.Embedding.from_pretrained(torch.zeros(len(Role), WIDTH), freeze=False)
        self.query = nn.Sequential(nn.Linear(2 * WIDTH, 2 * WIDTH), nn.GELU())
        self.token = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.GELU())
        self.seek, self.presence = nn.Linear(2 * WIDTH, 3 * _MATCH_WIDTH), nn.Linear(2 * WIDTH, 1)
        self.offer = nn.Linear(WIDTH, _MATCH_WIDTH)
        self.likeness = Likeness()

    def forward(self, tokens: Tensor, roles: Tensor, blanks: Tensor, options: Tensor) -> Tensor:
        """By sheet (in a batch), query and token: the scores of opening and closing a span."""
        length = tokens.shape[-1]
        words = self.word_norm(self.codebook[self.codes[tokens].long()].reshape(-1, WIDTH))
        rows = self._encoded(words, roles.reshape(-1, length))
        with torch.autocast(rows.device.type, enabled=False):
            words, rows = (each.float().reshape(*tokens.shape, WIDTH) for each in (words, rows))
            alike = self.likeness(words, rows, roles, blanks, options)
            return self._scores(rows, alike, blanks, options)

    def _encoded(self, words: Tensor, roles: Tensor) -> Tensor:
        """One row for each token of each sheet."""
        rows = self.drop(words + self.roles(roles.reshape(-1)))
        distances = torch.arange(1 - roles.shape[1], roles.shape[1], device=roles.device)
        relative = self.relative[distances.clamp(-REACH, REACH) + REACH]
        hidden = torch.where(roles == Role.PADDING.value, -1e4, 0.0)[:, None]
        for layer in self.layers:
            rows = layer.mix_norm(rows + self.drop(_attention(layer, rows, relative, hidden)))
            narrowed = layer.narrow(nn.functional.gelu(layer.widen(rows)))
            rows = layer.out_norm(rows + self.drop(narrowed))
        return rows

    def _scores(self, rows: Tensor, alike: Tensor, blanks: Tensor, options: Tensor) -> Tensor:
        read = [
            rows.gather(-2, at.unsqueeze(-1).expand(*at.shape, WIDTH)) for at in (blanks, options)
        ]
        query = self.query(torch.cat(read, -1))
        offered = self.offer(self.token(rows)).transpose(-2, -1) * _MATCH_WIDTH**-0.5
        matches = [each @ offered for each in self.seek(query).split(_MATCH_WIDTH, -1)]
        first, last, inside = (torch.stack(matches, -2) + alike).unbind(-2)
        # A span also earns the score of each token inside it, which is a difference of two sums.
        so_far = inside.cumsum(-1)
        opening = first + inside - so_far + self.presence(query) + _FIRST_ODDS
        return torch.stack([opening, last + so_far], -1)
