"""One step of training, and all that it changes."""

import copy
from functools import partial

import losses
import torch
from device import DEVICE, ON_GPU, SHARDS, side_by_side
from model import Network
from playing import run
from pool import Pool
from soap import Adam, Soap
from torch import Tensor, distributed, nn

LONGEST_GRADIENT = 2.0


class Trainer(nn.Module):
    """Holds the network, a running mean of its weights, and the optimiser's state."""

    def __init__(self, net: Network, pool: Pool) -> None:
        super().__init__()
        self.net, self.pool, self.source = net, pool, pool.source
        self.hide()
        self.average = copy.deepcopy(net)
        self.steering = nn.ModuleList(
            (Soap if "weight" in name else Adam)(*p.shape) for name, p in net.named_parameters()
        )
        # The learning rate, the newest weights' share in the mean, and the sum of the losses.
        self.rate, self.share, self.loss = (torch.zeros((), device=DEVICE) for _ in range(3))
        self.run = torch.compile(run, fullgraph=True, dynamic=False, disable=not ON_GPU)
        self.to(DEVICE)

    @torch.no_grad()
    def hide(self) -> None:
        """Cuts the hidden planes out of the network."""
        count, decide = self.source.planes, self.net.decide
        for plane in self.source.plan["hidden_planes"]:
            self.net.sense.weight[:, plane : 4 * count : count] = 0
            decide.weight[4 + plane] = decide.bias[:, 4 + plane] = 0

    def step(self) -> None:
        chosen, parameters = self.pool.choose(self.source.plan["streams"]), list(self.net.parameters())
        terms, states = self.run(self.net, self.source, self.pool.cut(chosen))
        loss = losses.total(terms)
        flat = torch.cat([g.flatten() for g in torch.autograd.grad(loss / SHARDS, parameters)])
        if SHARDS > 1:
            distributed.all_reduce(flat)
        flat = (flat * (LONGEST_GRADIENT / flat.norm()).clamp(max=1)).nan_to_num(0)
        self.pool.advance(chosen, states.detach())
        self.loss.add_(loss.detach())
        gradients = flat.split([p.numel() for p in parameters])
        parts = zip(parameters, gradients, self.steering, self.average.parameters(), strict=True)
        side_by_side([partial(self.move, *part) for part in parts])
        self.hide()

    @torch.no_grad()
    def move(self, p: Tensor, gradient: Tensor, steering: Adam, mean: Tensor) -> None:
        p.sub_(self.rate * steering.direction(p, gradient.view_as(p)))
        mean.lerp_(p, self.share)

    def turn(self) -> None:
        side_by_side([s.turn for s in self.steering if isinstance(s, Soap)])
