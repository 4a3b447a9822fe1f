"""A PettingZoo environment for every edition. docs/research.md describes it."""

try:
    from .encoding import Encoding
    from .environment import env, raw_env
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f'hitfire.rl needs {error.name}: run pip install ".[rl]" in Hitfire\'s folder.',
        name=error.name,
    ) from error

__all__ = ["Encoding", "env", "raw_env"]
