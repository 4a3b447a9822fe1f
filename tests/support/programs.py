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


IMPORTS = "".join(
    f'(import "wasi_snapshot_preview1" "{name}" (func ${name} (param {takes}) (result i32)))'
    for name, takes in {
        "fd_read": "i32 i32 i32 i32",
        "fd_write": "i32 i32 i32 i32",
        "random_get": "i32 i32",
        "clock_time_get": "i32 i64 i32",
        "path_open": "i32 i32 i32 i32 i32 i64 i64 i32 i32",
    }.items()
)
# Reads a message to byte 1000, and answers a turn with its id and the first entry of `legal`.
PLAYER = r"""
    (data (i32.const 100) "{\"id\":,\"move\":}\nhello\n")
    (func $read (result i32)
        (i32.store (i32.const 0) (i32.const 1000)) (i32.store (i32.const 4) (i32.const 100000))
        (drop (call $fd_read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)))
        (i32.load (i32.const 8)))
    (func $write (param $fd i32) (param $from i32) (param $to i32)
        (i32.store (i32.const 0) (local.get $from))
        (i32.store (i32.const 4) (i32.sub (local.get $to) (local.get $from)))
        (drop (call $fd_write (local.get $fd) (i32.const 0) (i32.const 1) (i32.const 8))))
    (func $find (param $at i32) (param $text i32) (param $mask i32) (result i32)
        (loop $on (if (i32.ne (i32.and (i32.load (local.get $at)) (local.get $mask))
            (local.get $text))
            (then (local.set $at (i32.add (local.get $at) (i32.const 1))) (br $on))))
        (local.get $at))
    (func $answer (local $at i32)
        (call $write (i32.const 1) (i32.const 100) (i32.const 106))
        (call $write (i32.const 1) (i32.const 1020)
            (call $find (i32.const 1020) (i32.const 44) (i32.const 255)))
        (call $write (i32.const 1) (i32.const 106) (i32.const 114))
        (local.set $at (i32.add (i32.const 7)
            (call $find (i32.const 1020) (i32.const 0x6c616765) (i32.const -1))))
        (call $write (i32.const 1) (local.get $at)
            (i32.add (i32.const 1) (call $find (local.get $at) (i32.const 125) (i32.const 255))))
        (call $write (i32.const 1) (i32.const 114) (i32.const 116)))
"""
HELLO = "(call $write (i32.const {}) (i32.const 116) (i32.const 122))"


def program(on_turn="(call $answer)", at_end=""):
    is_turn = "(i32.eq (i32.load8_u (i32.const 1009)) (i32.const 116))"
    body = f"(loop $on (if (call $read) (then (if {is_turn} (then {on_turn})) (br $on)))) {at_end}"
    return module(body, IMPORTS, PLAYER)
