"""Plays scenes through the network a chunk at a time, and scores the sound that comes out."""

from dataclasses import dataclass

import losses
import torch
from export import export
from model import Network
from scenes import Scene, Source
from torch import Tensor

BATCH = 16
CHUNK = 150  # frames in one pass of back-propagation


@dataclass
class Playing:
    """A scene, how far it has been played, and the network's state there."""

    scene: Scene
    state: Tensor
    frame: int = 0


def run(net: Network, source: Source, batch: list[Playing], shown: Tensor) -> dict[str, Tensor]:
    """Cleans the next chunk of each scene as the engine would, and returns the losses."""
    hop, window = source.hop, source.window
    features = torch.stack([p.scene.features[p.frame : p.frame + CHUNK] for p in batch], 1).float()
    if not shown.all():
        features *= shown
    logits, speech, states = net(features, torch.stack([p.state for p in batch]))

    spans = [slice(p.frame * hop, (p.frame + CHUNK - 1) * hop + window) for p in batch]
    noisy = torch.stack([p.scene.noisy[span] for p, span in zip(batch, spans)])
    clean = torch.stack([p.scene.clean[span] for p, span in zip(batch, spans)])
    spread = torch.nn.functional.one_hot(source.band_of_bin).T.float()
    gains = (logits.sigmoid() @ spread).transpose(0, 1)
    spectra = torch.fft.rfft(noisy.unfold(1, window, hop) * source.analysis)
    frames = torch.fft.irfft(spectra * gains)[..., -2 * hop :] * (source.synthesis * window / 2)
    out = (frames[:, :-1, hop:] + frames[:, 1:, :hop]).flatten(1)

    terms = losses.measure(out, clean[:, window - hop : -hop])
    terms["speech"] = losses.speech_error(speech.T, clean[:, window - 2 * hop :].unfold(1, 2 * hop, hop))
    terms["total"] = torch.stack([losses.WEIGHTS[name] * terms[name] for name in terms]).sum()
    for playing, state in zip(batch, states):
        playing.frame, playing.state = (playing.frame + CHUNK) % source.frames, state.clone()
    return terms


def start(net: Network, scene: Scene) -> Playing:
    return Playing(scene, torch.zeros(net.state_size))


@torch.no_grad()
def validate(net: Network, source: Source, shown: Tensor) -> str:
    scenes = [start(net, s) for s in source.ask(export(net), 0, 64, held_out=True).result()]
    rows = [
        run(net, source, scenes[i : i + BATCH], shown)
        for _ in range(source.frames // CHUNK)
        for i in range(0, len(scenes), BATCH)
    ]
    return " ".join(f"{k} {sum(float(row[k]) for row in rows) / len(rows):.4f}" for k in rows[0])
