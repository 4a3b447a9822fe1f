"""Builds a bot in C, Rust, Go or JavaScript as a WebAssembly program that can be uploaded."""

import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

import click

from hitfire.local import starters
from workers.bots.sandbox import cache_folder

_NPM_PACKAGES = ("quickjs-wasi@3.7.1", "binaryen@132.0.0")
# Those that QuickJS is built with. With all of them, Binaryen writes forms that are not standard.
_WASM_FEATURES = (
    *("bulk-memory", "bulk-memory-opt", "sign-ext", "nontrapping-float-to-int", "mutable-globals"),
    *("multivalue", "reference-types", "simd", "tail-call"),
)


class BuildFailed(Exception):
    """The compiler has said why."""


def _c(source: Path, output: Path) -> None:
    if importlib.util.find_spec("ziglang"):
        zig = [sys.executable, "-P", "-m", "ziglang"]
    else:
        zig = [_program("zig", "pip install ziglang")]
    _run(*zig, "cc", "-target", "wasm32-wasi", "-O2", "-s", source, "-o", output)


def _rust(source: Path, output: Path) -> None:
    rustc = _program("rustc", "install Rust, and then: rustup target add wasm32-wasip1")
    known = subprocess.run([rustc, "--print", "target-list"], capture_output=True).stdout.split()
    # The target had another name before Rust 1.78.
    target = "wasm32-wasi" if b"wasm32-wasip1" not in known else "wasm32-wasip1"
    options = ["--edition=2021", "--crate-name=bot", "-O", "-Cstrip=debuginfo"]
    _run(rustc, "--target", target, *options, source, "-o", output)


def _go(source: Path, output: Path) -> None:
    go = _program("go", "install Go 1.21 or later")
    build = [go, "build", "-trimpath", "-ldflags=-s -w"]
    _run(*build, "-o", output, source, GOOS="wasip1", GOARCH="wasm", CGO_ENABLED="0")


def _javascript(source: Path, output: Path) -> None:
    """The script goes into a copy of the QuickJS interpreter."""
    node, npm = (_program(name, "install Node.js") for name in ("node", "npm"))
    tools = cache_folder() / "-".join(_NPM_PACKAGES)
    if not (tools / "installed").exists():
        tools.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        tools.mkdir(exist_ok=True)
        quietly = ["--no-audit", "--no-fund", "--ignore-scripts"]
        _run(npm, "install", "--prefix", tools, *quietly, *_NPM_PACKAGES)
        (tools / "installed").touch()
    files, fields = resources.files(starters), dict[str, object]()
    for name, file in (("runtime", files / "quickjs.js"), ("script", source)):
        code = file.read_bytes()
        fields[name] = "\\" + code.hex("\\") if code else ""
        fields |= {f"{name}_size": len(code), f"{name}_room": len(code) + 1}
    with tempfile.TemporaryDirectory() as folder:
        glue = Path(folder, "glue.wat")
        glue.write_text((files / "quickjs.wat").read_text().format(**fields))
        _run(
            *(node, tools / "node_modules/binaryen/bin/wasm-merge", "-o", output),
            *(tools / "node_modules/quickjs-wasi/quickjs.wasm", "qjs", glue, "env"),
            *(f"--enable-{feature}" for feature in _WASM_FEATURES),
        )


@dataclass(frozen=True)
class Language:
    endings: tuple[str, ...]
    build: Callable[[Path, Path], None] | None = None


LANGUAGES = {
    "python": Language((".py",)),
    "javascript": Language((".js", ".mjs", ".cjs"), _javascript),
    "c": Language((".c",), _c),
    "rust": Language((".rs",), _rust),
    "go": Language((".go",), _go),
}


def language_of(path: Path) -> str | None:
    ending = path.suffix.lower()
    return next((name for name, known in LANGUAGES.items() if ending in known.endings), None)


def _program(name: str, advice: str) -> str:
    if found := shutil.which(name):
        return found
    raise click.UsageError(f'The program "{name}" was not found: {advice}.')


def _run(*argv: str | Path, **variables: str) -> None:
    done = subprocess.run(
        argv, env=os.environ | variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    click.echo(done.stdout.decode(errors="replace"), err=True, nl=False)
    if done.returncode:
        raise BuildFailed
