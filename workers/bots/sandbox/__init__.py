"""The WebAssembly sandbox in which uploaded bots run."""

from .build import MODULES, cache_folder, is_built
from .player import ModulePlayer, SandboxPlayer, prepare_sandbox

__all__ = [
    "MODULES",
    "ModulePlayer",
    "SandboxPlayer",
    "cache_folder",
    "is_built",
    "prepare_sandbox",
]
