"""The WebAssembly sandbox in which uploaded Python bots run."""

from .build import MODULES, is_built
from .player import SandboxPlayer, prepare_sandbox

__all__ = ["MODULES", "SandboxPlayer", "is_built", "prepare_sandbox"]
