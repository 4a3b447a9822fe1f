"""Finds Hitfire's engine, although `engine` is a name that authors give to modules of their own."""

import contextlib
import importlib.util
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

_ROOT = Path(__file__).resolve().parents[2]
# Loaded only once, so that the classes of `sdk` are those that `rl` knows.
_ours: dict[str, ModuleType] = {}


@contextlib.contextmanager
def our_engine() -> Iterator[None]:
    """Inside it `engine` is ours. After it, the name means what it meant before."""
    found = importlib.util.find_spec("engine")
    if not found or Path(found.origin or "").resolve().parent == _ROOT / "engine":
        yield
        return
    theirs = forget_engine()
    sys.modules.update(_ours)
    sys.path.insert(0, str(_ROOT))
    try:
        yield
    finally:
        sys.path.remove(str(_ROOT))
        _ours.update(forget_engine())
        sys.modules.update(theirs)


def forget_engine() -> dict[str, ModuleType]:
    """Frees the name. What has been imported from the modules keeps working."""
    names = [name for name in sys.modules if name.partition(".")[0] == "engine"]
    return {name: sys.modules.pop(name) for name in names}
