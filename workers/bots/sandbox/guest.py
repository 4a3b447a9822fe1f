"""The program inside the sandbox. Its top level runs once, when the interpreter is built."""

import gc
import json
import os
import sys
import time
from types import FunctionType
from typing import Any

import bot_imports  # noqa: F401
import bot_script
import wit_world

from engine import IllegalMove, MalformedMove, bots
from hitfire.sdk import _imports, _playouts

_ERRORS = {"IllegalMove": IllegalMove, "MalformedMove": MalformedMove}
# What `random` needs of the module that it shares with `offensive` and `defensive`.
_RANDOM = (bots.random, bots.choose, bots._pick)
_SHARK = [module for name, module in sys.modules.items() if name.startswith("engine.shark")]
_HOUSE_FUNCTIONS = [
    value
    for value in gc.get_objects()
    if isinstance(value, FunctionType) and value not in _RANDOM and not value.__closure__
    if any(value.__globals__ is vars(module) for module in (bots, *_SHARK))
]


def _sleep(seconds: float) -> None:
    wit_world.sleep(float(seconds))


def _count_wins(*question: Any) -> tuple[list[int], int]:
    answer = json.loads(wit_world.count_wins(json.dumps(question[:5])))
    if "error" in answer:
        raise _ERRORS.get(answer["error"], ValueError)(answer["message"])
    return answer["wins"], 0


def _barred(*arguments: object, **options: object) -> None:
    raise PermissionError("The house bots' code is barred here: only random is allowed.")


def _remove_house_bots() -> None:
    """Functions lose their code, so that no other name for one still works, and weights go."""
    for function in _HOUSE_FUNCTIONS:
        function.__code__, function.__defaults__ = _barred.__code__, None
    for module in _SHARK:
        for name, value in list(vars(module).items()):
            if hasattr(value, "cache_clear"):
                value.cache_clear()
            elif not (name.startswith("__") or callable(value)):
                delattr(module, name)


def _enter(folder: str) -> None:
    os.chdir(folder)
    sys.path[:] = [folder]
    if os.path.exists("engine.py") or os.path.isdir("engine"):
        _imports.forget_engine()


class _Script(bot_script.Script):
    def _load(self, request: dict[str, Any]) -> dict[str, Any]:
        if not request["house_bots"]:
            _remove_house_bots()
        if folder := request["folder"]:
            _enter(folder)
        loaded: dict[str, Any] = super()._load(request)
        return loaded


_script = _Script(wit_world.log)
time.sleep = _sleep  # type: ignore[assignment]
_playouts.count_wins = _count_wins  # type: ignore[assignment]
sys.dont_write_bytecode = True
# Collections would otherwise walk, and so copy, every page that instances share.
gc.collect()
gc.freeze()


class WitWorld(wit_world.WitWorld):
    def handle(self, request: str) -> str:
        reply: str = _script.handle(request)
        return reply
