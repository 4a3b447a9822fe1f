"""The process that runs sandbox instances, one at a time.

A `load` request gets a fresh instance, `turn` requests go to it, and `drop` frees it. The bot can
rewrite everything inside its instance, so nothing that comes out of one is trusted.
"""

import functools
from pathlib import Path

from .interpreter import Interpreter
from .meter import Meter
from .wasi import Wasi


def main() -> None:
    meter = Meter()
    interpreter = functools.cache(lambda path: Interpreter(Path(path), meter))
    wasi = functools.cache(lambda: Wasi(meter))
    meter.send({"ready": True})
    meter.read()
    while True:
        match meter.orders:
            case {"type": "load", "module": _}:
                wasi().run()
            case {"type": "load", "interpreter": path}:
                interpreter(path).run()
            case {"type": "compile", "interpreter": path}:
                interpreter(path)
                meter.read()
            case _:
                meter.read()
