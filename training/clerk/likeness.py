"""How like each token is to a query's own words. The encoder would be slow to learn this."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from inglenook.models.clerk.packing import Role
from training.network import WIDTH

_AROUND = 4  # tokens on each side: "zone" and "wide" stand beside their values
_NAME_TOKENS = 2
_FEATURES = 8


class Likeness(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.sense = nn.Linear(WIDTH, WIDTH, bias=False)
        self.near = nn.Conv1d(_FEATURES, 3, 2 * _AROUND + 1, padding=_AROUND, bias=False)
        nn.init.eye_(self.sense.weight)
        nn.init.zeros_(self.near.weight)

    def forward(
        self, words: Tensor, rows: Tensor, roles: Tensor, blanks: Tensor, options: Tensor
    ) -> Tensor:
        """By query, then first, last and inside, then token."""
        places = torch.arange(roles.shape[-1], device=roles.device)
        is_asked = (roles >= Role.BLANK.value).unsqueeze(-2)
        is_text = ((roles == Role.MEMORY.value) | (roles == Role.REQUEST.value)).float()
        # A query's words run from its mark to the next mark.
        is_mark = (places == blanks.unsqueeze(-1)) | (places == options.unsqueeze(-1))
        marks_so_far = is_mark.float().amax(-2).cumsum(-1)
        since = places - options.unsqueeze(-1)
        own = marks_so_far.unsqueeze(-2) == marks_so_far.gather(-1, options).unsqueeze(-1)
        own = (own & is_asked & (since > 0)).float()
        since = places - blanks.unsqueeze(-1)
        name = ((since > 0) & (since <= _NAME_TOKENS)).float()
        is_option = (options != blanks).float().unsqueeze(-1)

        spelling, sense = (_cosines(each) for each in (words, self.sense(rows)))
        spelling = spelling.clamp(min=0)
        weights = own / own.sum(-1, keepdim=True).clamp(min=1)
        features = [
            weights @ spelling * is_option,
            weights @ spelling**3 * is_option,
            weights @ sense * is_option,
            name @ spelling**2 * is_option,
            name @ spelling * (1 - is_option),
            name @ spelling**3 * (1 - is_option),
            name @ sense * (1 - is_option),
            weights @ sense * (1 - is_option),
        ]
        # Only how a token stands out from the rest of the texts counts.
        stacked, counted = torch.stack(features, -2), is_text.unsqueeze(-2).unsqueeze(-2)
        mean = (stacked * counted).sum(-1, keepdim=True) / counted.sum(-1, keepdim=True).clamp(
            min=1
        )
        flat = ((stacked - mean) * counted).reshape(-1, _FEATURES, roles.shape[-1])
        return self.near(flat).reshape(*blanks.shape, 3, -1)


def _cosines(rows: Tensor) -> Tensor:
    rows = normalize(rows, dim=-1)
    return rows @ rows.transpose(-2, -1)
