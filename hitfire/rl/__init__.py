"""Environments for training, in every edition. docs/research.md describes them."""

from hitfire.sdk._imports import our_engine as _our_engine

try:
    with _our_engine():
        from .batches import batch
        from .encoding import Encoding
        from .environment import env, raw_env
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f'hitfire.rl needs {error.name}: run pip install ".[rl]" in Hitfire\'s folder.',
        name=error.name,
    ) from error

__all__ = ["Encoding", "batch", "env", "raw_env"]
