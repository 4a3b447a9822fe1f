"""shark's network in floating point, and how it follows the slopes that the games give."""

from base64 import b64decode, b64encode
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.shark_network import OFFSET, RISE, SCALE, stretches

Array = NDArray[Any]

#: As in self_play.c, which has room for a few more inputs than there are.
SHAPES = {"first": (257, 128), "second": (129, 32), "third": (33, 1)}
INPUTS, USED = 256, len(stretches())
FEATURE, LOW, HIGH = np.array(stretches() + [(0, 0, 0)] * (INPUTS - USED), np.uint8).T.copy()
_SIZES = [rows * units for rows, units in SHAPES.values()]
_LARGEST = (OFFSET - 1) / SCALE
#: What one level adds to each input, and last to the constant one that the biases weigh.
_PER_LEVEL = np.append(RISE // np.maximum(HIGH - LOW, 1) / RISE, 1).astype(np.float32)[:, None]
_STORED_ROWS = {"first": [*range(USED), INPUTS], "second": slice(None), "third": slice(None)}


def _layers(flat: Array) -> dict[str, Array]:
    parts = np.split(flat, np.cumsum(_SIZES)[:-1])
    return {name: part.reshape(SHAPES[name]) for name, part in zip(SHAPES, parts, strict=True)}


def _first(flat: Array) -> Array:
    return flat[: _SIZES[0]].reshape(SHAPES["first"])


def _zeros() -> Array:
    """Aligned to a line of the processor's cache."""
    spare = np.zeros(sum(_SIZES) + 16, np.float32)
    return spare[-spare.ctypes.data % 64 // 4 :][: sum(_SIZES)]


class Learner:
    """The games are played by `playing`, and add to `slopes`. Both count inputs in levels."""

    def __init__(self, stored: dict[str, str] | None) -> None:
        self._weights, self._mean, self._square = _zeros(), _zeros(), _zeros()
        self.playing, self.slopes = _zeros(), _zeros()
        noise = np.random.default_rng(1)
        for name, layer in _layers(self._weights).items():
            if stored is None:
                size = 0.02 if name == "third" else len(layer) ** -0.5
                layer[:] = noise.normal(0, size, layer.shape)
            else:
                whole = np.frombuffer(b64decode(stored[name]), "<u2").reshape(-1, layer.shape[1])
                layer[_STORED_ROWS[name]] = (whole.astype(np.float32) - OFFSET) / SCALE
        # The weights' running mean is steadier than they are, and so plays better.
        self._steady = self._weights.copy()
        self._whitener = np.eye(INPUTS + 1, dtype=np.float32)
        self._steps = 0
        self._publish()

    def save(self) -> dict[str, str]:
        whole = np.rint(self._steady.clip(-_LARGEST, _LARGEST) * SCALE + OFFSET).astype("<u2")
        return {
            name: b64encode(layer[_STORED_ROWS[name]].tobytes()).decode()
            for name, layer in _layers(whole).items()
        }

    def whiten(self, samples: Array) -> None:
        """From now on step as if the inputs were unrelated and of one size, judging by these.

        Many features say nearly the same, and what parts two moves lies in their differences.
        """
        inputs = samples.T * _PER_LEVEL[:-1]
        sizes, axes = np.linalg.eigh(np.cov(inputs, dtype=np.float32))
        within = 5 * axes / np.sqrt(1 + sizes / 0.02) @ axes.T
        self._whitener[:-1, :-1], self._whitener[-1, :-1] = within, -inputs.mean(axis=1) @ within

    def climb(self, rate: float) -> None:
        """One step of Adam along the slopes, which it then clears."""
        slopes = self.slopes
        _first(slopes)[:] = self._whitener.T @ (_first(slopes) * _PER_LEVEL)
        self._steps += 1
        self._mean += 0.1 * (slopes - self._mean)
        self._square += 0.005 * (slopes * slopes + 1e-6 - self._square)
        self._mean += 1e-20  # Numbers that fade towards zero are slow to compute with.
        rate *= min(1, self._steps / 200) * (1 - 0.995**self._steps) ** 0.5
        step = rate * self._mean / np.sqrt(self._square)
        _first(step)[:] = self._whitener @ _first(step)
        self._weights += step
        if self._steps % 10 == 0:
            self._weights *= 1 - 0.1 * rate
            self._steady += max(0.01, 50 / (self._steps + 40)) * (self._weights - self._steady)
        slopes[:] = 0
        self._publish()

    def _publish(self) -> None:
        self.playing[:] = self._weights
        _first(self.playing)[:] *= _PER_LEVEL
