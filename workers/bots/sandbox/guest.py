"""The program inside the sandbox. Its top level runs once, when the interpreter is built."""

import gc
import time

import bot_imports  # noqa: F401
import bot_script
import wit_world

_script = bot_script.Script(wit_world.log)


def _sleep(seconds: float) -> None:
    wit_world.sleep(float(seconds))


time.sleep = _sleep  # type: ignore[assignment]
# Collections would otherwise walk, and so copy, every page that instances share.
gc.collect()
gc.freeze()


class WitWorld(wit_world.WitWorld):
    def handle(self, request: str) -> str:
        reply: str = _script.handle(request)
        return reply
