"""Builds the sandbox's Python interpreter, once for each version of what goes into it."""

import contextlib
import functools
import hashlib
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from platformdirs import user_cache_path

from ..types import PlatformError

#: What a bot may import. The sandbox has no library: only modules loaded by the build exist.
MODULES = """
    __future__ abc array base64 binascii bisect cmath collections collections.abc contextlib copy
    csv dataclasses datetime decimal enum fractions functools graphlib gzip hashlib heapq io
    itertools json logging math numbers operator os pathlib pickle pprint queue random re statistics
    string struct sys textwrap time tomllib traceback types typing warnings weakref zlib engine
    hitfire.sdk
""".split()  # noqa: SIM905
# The modules above import these only when they first need them.
_LATE_IMPORTS = """
    _strptime _suggestions annotationlib ast difflib encodings.ascii encodings.cp1252
    encodings.latin_1 encodings.unicode_escape encodings.utf_16 encodings.utf_8_sig inspect tokenize
    unicodedata
""".split()  # noqa: SIM905
# A child needs none of the server's settings and secrets, only what it takes to start Python.
# On Windows, wasmtime also needs the processor's name.
_INHERITED = """
    APPDATA HOME LD_LIBRARY_PATH PATH PROCESSOR_ARCHITECTURE PYTHONHOME PYTHONPATH SYSTEMROOT
""".split()  # noqa: SIM905
_BUILT = (".pyc", ".so", ".pyd")

_HERE = Path(__file__).parent
_ROOT = _HERE.parents[2]
_BUILD_SECONDS = 900
KEEP_SECONDS = 7 * 24 * 3600


def cache_folder() -> Path:
    if folder := os.environ.get("HITFIRE_CACHE", "").strip():
        return Path(folder).expanduser().absolute()
    if folder := os.environ.get("HITFIRE_DATA", "").strip():
        return Path(folder).expanduser().absolute() / "cache"
    return user_cache_path("hitfire", False)


def command(module: str) -> list[str]:
    """Runs the `main` of a module of this package, from this very copy of Hitfire."""
    root = f"import sys; {str(_ROOT)!a} in sys.path or sys.path.insert(0, {str(_ROOT)!a})"
    return [sys.executable, "-P", "-c", f"{root}; from {__package__}.{module} import main; main()"]


def bare_environment() -> dict[str, str]:
    return {name: os.environ[name] for name in _INHERITED if name in os.environ}


@functools.cache
def tool_version(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError as error:
        raise PlatformError(
            'The sandbox is not installed: run pip install ".[sandbox]" in Hitfire\'s folder.'
        ) from error


def is_built() -> bool:
    return _path().exists() and _path().with_suffix(".cwasm").exists()


def component() -> Path:
    """The built interpreter, with its machine code beside it. The first call takes a while."""
    path = _path()
    try:
        if not is_built():
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with lock(path.with_suffix(".lock")):
                if not path.exists():
                    _componentize(path)
                if not is_built():
                    order = json.dumps({"type": "compile", "interpreter": str(path)})
                    _run(command("host"), given=f"{order}\n")
            _prune(path.parent)
    except (OSError, sqlite3.Error, subprocess.TimeoutExpired) as error:
        raise PlatformError(
            f"The sandbox could not be built in {path.parent} ({error}): "
            "set HITFIRE_CACHE to use another folder."
        ) from error
    with contextlib.suppress(OSError):
        os.utime(path)
    return path


def _path() -> Path:
    return cache_folder() / f"sandbox-{_key()}.wasm"


@functools.cache
def _sources() -> dict[str, bytes]:
    """The engine goes in as source even where this process runs a compiled one.

    Its data files are there only during the build, so a module must read them as it is imported.
    """
    paths = [
        path
        for package in ("engine", "hitfire/sdk")
        for path in (_ROOT / package).rglob("*")
        if path.is_file() and not path.name.startswith(".") and path.suffix not in _BUILT
        if path.parent.name != "__pycache__"
    ]
    paths.append(_ROOT / "hitfire" / "__init__.py")
    files = {path.relative_to(_ROOT).as_posix(): path.read_bytes() for path in paths}
    ours = [
        name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for name in sorted(files)
        if name.endswith(".py")
    ]
    imports = "".join(f"import {name}\n" for name in MODULES + _LATE_IMPORTS + ours)
    return files | {
        "bot.wit": (_HERE / "bot.wit").read_bytes(),
        "bot_guest.py": (_HERE / "guest.py").read_bytes(),
        "bot_imports.py": imports.encode(),
        "bot_script.py": (_HERE.parent / "script.py").read_bytes(),
    }


@functools.cache
def _key() -> str:
    tools = [tool_version(name) for name in ("componentize-py", "wasmtime")]
    return hashlib.sha256(repr((tools, sorted(_sources().items()))).encode()).hexdigest()[:20]


@contextlib.contextmanager
def lock(path: Path) -> Iterator[None]:
    """SQLite's file lock works on every system, and a builder that is killed lets go of it."""
    connection = sqlite3.connect(path, timeout=2 * _BUILD_SECONDS, isolation_level=None)
    with contextlib.closing(connection):
        connection.execute("BEGIN EXCLUSIVE")
        yield


def _componentize(path: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="build-", dir=path.parent) as folder:
        for name, content in _sources().items():
            file = Path(folder, "app", name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        # An empty environment keeps this machine's site-packages out of the build.
        Path(folder, "empty", "lib", "site-packages").mkdir(parents=True)
        tool = [sys.executable, "-P", "-c", "import componentize_py; componentize_py.script()"]
        arguments = [
            "-d",
            "app/bot.wit",
            "-w",
            "bot",
            "componentize",
            "-p",
            "app",
            "-o",
            "out.wasm",
            "bot_guest",
        ]
        _run(tool + arguments, folder, os.environ | {"VIRTUAL_ENV": str(Path(folder, "empty"))})
        Path(folder, "out.wasm").replace(path)


def _run(
    argv: list[str], folder: str | None = None, env: dict[str, str] | None = None, given: str = ""
) -> None:
    done = subprocess.run(
        argv, cwd=folder, env=env, input=given.encode(), capture_output=True, timeout=_BUILD_SECONDS
    )
    if done.returncode:
        output = done.stderr.decode(errors="replace").strip()[-2000:]
        raise PlatformError(f"The sandbox could not be built: {output}")


def _prune(folder: Path) -> None:
    for draft in folder.glob("build-*"):
        with contextlib.suppress(OSError):
            if draft.stat().st_mtime < time.time() - 2 * _BUILD_SECONDS:
                shutil.rmtree(draft)
    for path in folder.glob("sandbox-*.wasm"):
        with contextlib.suppress(OSError):
            if path.stat().st_mtime < time.time() - KEEP_SECONDS:
                for file in folder.glob(f"{path.stem}.*"):
                    file.unlink()
