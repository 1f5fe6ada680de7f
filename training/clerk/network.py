"""The shared encoder, with a head that scores every span of the texts for every query."""

import torch
from torch import Tensor, nn

from inglenook.models.clerk.packing import Role
from training.network import HEADS, REACH, WIDTH, Network

_MATCH_WIDTH = 128
_FIRST_ODDS = -7.0  # there are a thousand spans to each value


class ClerkNetwork(nn.Module):
    def __init__(self, base: Network, dropout: float = 0.0) -> None:
        super().__init__()
        for name, buffer in base.named_buffers():
            self.register_buffer(name, buffer)
        self.word_norm, self.layers = base.word_norm, base.layers
        self.drop = nn.Dropout(dropout)
        for layer in self.layers:
            layer.drop = self.drop
        self.roles = nn.Embedding.from_pretrained(torch.zeros(len(Role), WIDTH), freeze=False)
        self.query = nn.Sequential(nn.Linear(2 * WIDTH, 2 * WIDTH), nn.GELU())
        self.token = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.GELU())
        self.seek, self.presence = nn.Linear(2 * WIDTH, 3 * _MATCH_WIDTH), nn.Linear(2 * WIDTH, 1)
        self.offer = nn.Linear(WIDTH, _MATCH_WIDTH)

    def forward(self, tokens: Tensor, roles: Tensor, blanks: Tensor, options: Tensor) -> Tensor:
        """By sheet, query and token: the scores of opening and of closing a span there."""
        rows = self._encoded(tokens, roles)
        with torch.autocast(rows.device.type, enabled=False):
            return self._scores(rows.float(), blanks, options)

    def _encoded(self, tokens: Tensor, roles: Tensor) -> Tensor:
        words = self.codebook[self.codes[tokens].long()].flatten(2)
        rows = self.drop(self.word_norm(words) + self.roles(roles))
        places = torch.arange(tokens.shape[1], device=tokens.device)
        distance = (places[:, None] - places).clamp(-REACH, REACH) + REACH
        distance = distance.expand(tokens.shape[0], HEADS, -1, -1)
        hidden = torch.where(roles == Role.PADDING.value, -1e4, 0.0)[:, None, None]
        for layer in self.layers:
            rows = layer(rows, self.relative, distance, hidden)
        return rows

    def _scores(self, rows: Tensor, blanks: Tensor, options: Tensor) -> Tensor:
        read = [rows.gather(1, at[..., None].expand(-1, -1, WIDTH)) for at in (blanks, options)]
        query = self.query(torch.cat(read, -1))
        offered = self.offer(self.token(rows)).transpose(1, 2) * _MATCH_WIDTH**-0.5
        first, last, inside = (each @ offered for each in self.seek(query).split(_MATCH_WIDTH, -1))
        # A span also earns the score of each token inside it, which is a difference of two sums.
        so_far = inside.cumsum(-1)
        opening = first + inside - so_far + self.presence(query) + _FIRST_ODDS
        return torch.stack([opening, last + so_far], -1)
