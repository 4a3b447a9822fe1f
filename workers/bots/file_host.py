"""The process in which a local Python bot runs: `python -P file_host.py BOT.py FOLDER`.

FOLDER is empty unless the bot is a folder, whose files it then opens by their own names.

It is started by path and imports only the standard library, so that it starts quickly and leaves
common module names to the bot.
"""

import importlib
import importlib.util
import json
import os
import sys
import threading
import time
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

_HERE = os.path.dirname(os.path.abspath(__file__))
_ROOT = os.path.dirname(os.path.dirname(_HERE))


class _Neighbours:
    """Finds the modules beside the bot first, unless they would hide the SDK or the stdlib."""

    def __init__(self, bot: str) -> None:
        self._bot = bot

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if path is not None or name == "hitfire" or name in sys.stdlib_module_names:
            return None
        spec = PathFinder.find_spec(name, [os.path.dirname(self._bot)])
        return spec if spec and spec.origin not in (None, self._bot) else None


def open_imports(bot: str) -> None:
    folder = os.path.dirname(bot)
    sys.path.append(_ROOT)
    neighbours = _Neighbours(bot)
    if folder != _ROOT and neighbours.find_spec("engine"):
        # The SDK takes hold of our engine, and then the name is free for the author's.
        importlib.import_module("hitfire.sdk")
        for name in [name for name in sys.modules if name.partition(".")[0] == "engine"]:
            del sys.modules[name]
    sys.meta_path.insert(0, neighbours)
    sys.path.append(folder)


def _exit_with_parent(parent: int) -> None:
    """A bot in an endless loop never sees its input close, and would outlive a killed parent."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def main() -> None:
    # The protocol moves to descriptors of its own, out of the way of print() and input().
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    threading.Thread(target=_exit_with_parent, args=(os.getppid(),), daemon=True).start()

    def send(line: str) -> None:
        replies.write(line.encode() + b"\n")
        replies.flush()

    loader = SourceFileLoader("_script", os.path.join(_HERE, "script.py"))
    module = importlib.util.module_from_spec(ModuleSpec(loader.name, loader))
    loader.exec_module(module)
    script = module.Script(lambda text: send(json.dumps({"log": text})))
    if folder := sys.argv.pop():
        os.chdir(folder)
    del sys.argv[0]
    open_imports(sys.argv[0])
    for line in requests:
        send(script.handle(line.decode()))


if __name__ == "__main__":
    main()
