"""Zips and WebAssembly modules, as authors would upload them."""

import io
import zipfile

from wasmtime import wat2wasm


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def module(body="", imports="", rest="", pages=2):
    """A command whose `_start` is `body`, in the text format."""
    return bytes(
        wat2wasm(f"""(module {imports} (memory (export "memory") {pages}) {rest}
            (func (export "_start") {body}))""")
    )
