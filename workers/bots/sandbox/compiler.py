"""The process that checks an uploaded module and compiles it: MODULE OUTPUT SECONDS.

It prints why the module is refused, or else writes the machine code.
"""

import os
import sys
import threading
import time
from pathlib import Path

from wasmtime import Config, Engine, Module, WasmtimeError

from engine.language import gettext_noop
from tournaments.bots.source import SourceError
from tournaments.bots.wasm import check_module

_MEMORY = 2 << 30


def module_engine() -> Engine:
    """Nothing whose result differs between processors, and no memory but the one that is capped."""
    config = Config()
    config.consume_fuel = True
    config.parallel_compilation = False
    config.cranelift_nan_canonicalization = True
    config.wasm_relaxed_simd_deterministic = True
    config.wasm_threads = config.wasm_multi_memory = config.wasm_memory64 = False
    config.wasm_gc = config.wasm_exceptions = False
    config.memory_may_move = False
    return Engine(config)


def _refuse(reason: str) -> None:
    os.write(1, reason.encode(errors="replace"))
    os._exit(0)


def _watch(seconds: float) -> None:
    while time.process_time() < seconds:
        time.sleep(0.1)
    _refuse(
        gettext_noop(
            "The module takes more than %(seconds)s s to compile. Build it with "
            "optimization, and keep large tables as data, not as code."
        )
        % {"seconds": f"{seconds:g}"}
    )


def main() -> None:
    data, output = Path(sys.argv[1]).read_bytes(), Path(sys.argv[2])
    if sys.platform == "linux":
        import resource  # Windows lacks it.

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if resource.getrlimit(resource.RLIMIT_DATA)[1] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    threading.Thread(target=_watch, args=(float(sys.argv[3]),), daemon=True).start()
    engine = module_engine()
    try:
        check_module(data)
        Module.validate(engine, data)
        code = Module(engine, data).serialize()
    except SourceError as error:
        _refuse(str(error))
    except WasmtimeError as error:
        cause = str(error).strip().splitlines()[-1].strip()
        _refuse(
            gettext_noop("The module is not WebAssembly that the sandbox can run: %(cause)s.")
            % {"cause": f"{cause:.300}"}
        )
    output.write_bytes(code)
