"""Compiles the engine's own source with mypyc, where that can be done.

An install is plain Python if it is editable, if there is no C compiler, or with HITFIRE_PURE=1.
This file also pins the extras for organizers, and puts the examples into the package. Everything
else is in pyproject.toml.
"""

import os
import platform
import sys
import tempfile
import tomllib
from pathlib import Path

from setuptools import Distribution, Extension, find_namespace_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

# These run once for an input and not once for a move, so compiling them only slows the install.
PLAIN = {
    *("__init__", "corrections", "decks", "declarations", "definitions", "editions", "errors"),
    *("follower", "hands", "leftovers", "records", "scoresheet", "shark_weights", "spelling"),
    *("verifier", "catalog", "onlooker", "encoding", "options", "language", "titles"),
    "shark_stakes",  # A C compiler may round its floating point differently from Python.
}
SANDBOX = ("componentize-py==", "wasmtime==")


def extras() -> dict[str, list[str]]:
    """An installer of tools reads no requirements.txt, so two extras carry its versions."""
    loose = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["tool"]["hitfire"]["extras"]
    lines = Path("requirements.txt").read_text("utf-8").splitlines()
    pins = [line for line in lines if line[:1].isalpha()]
    return loose | {
        "organizer": pins,
        # No marker can tell Alpine from another Linux.
        "organizer-no-sandbox": [pin for pin in pins if not pin.startswith(SANDBOX)],
    }


def can_compile() -> bool:
    """Whether a C file that uses Python's headers compiles and links."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        build = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        build.build_lib = build.build_temp = folder
        build.ensure_finalized()
        try:
            build.run()
        except (BaseError, CCompilerError, OSError) as error:
            print(f"The engine stays plain Python, as C does not compile: {error}", file=sys.stderr)
            return False
    return True


def compiles() -> bool:
    wanted = os.environ.get("HITFIRE_PURE", "0") in ("", "0")
    return wanted and platform.python_implementation() == "CPython" and can_compile()


def build_tools() -> list[str]:
    """An installer learns these from `egg_info`. On a 32-bit Pi, mypy itself needs a compiler."""
    return ["mypy>=2.5,<2.6"] if "egg_info" in sys.argv and compiles() else []


def extensions() -> list[Extension]:
    if not ("bdist_wheel" in sys.argv and compiles()):
        return []
    from mypyc.build import mypycify  # A plain build works without it.

    sources = sorted(str(path) for path in Path("engine").glob("*.py") if path.stem not in PLAIN)
    # The project's own mypy settings load Django, which a build does not have.
    options = ["--config-file=", "--cache-dir=build/mypy"]
    return mypycify([*options, *sources], group_name="engine._compiled", debug_level="0")


class AllOrNothing(build_ext):
    """The compiled modules call each other directly, so none of them works without the rest."""

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            print(f"The engine stays plain Python, as compiling failed: {error}", file=sys.stderr)
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)


OURS = ["api*", "engine*", "hitfire*", "launcher*", "tournaments*", "workers*"]
# An editable install finds them in the clone.
EXAMPLES = (
    {}
    if "editable_wheel" in sys.argv
    else {
        "hitfire.examples": "examples",
        "hitfire.examples.bots": "examples/bots",
        "hitfire.examples.self_play": "examples/self_play",
    }
)

setup(
    packages=[*find_namespace_packages(include=OURS, exclude=["*.__pycache__"]), *EXAMPLES],
    package_dir=EXAMPLES,
    extras_require=extras(),
    setup_requires=build_tools(),
    ext_modules=extensions(),
    cmdclass={"build_ext": AllOrNothing},
)
