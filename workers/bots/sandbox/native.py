"""The calls that are made for every move, straight through wasmtime's C interface.

Its Python classes look up and convert types at each call, which takes longer than a quick bot's
whole move. This is the only module that knows their insides, and it ties us to wasmtime's version.
"""

import ctypes
from collections.abc import Callable
from typing import Any

import wasmtime
from wasmtime import FuncType, Linker, Memory, Store, Trap, ValType, WasmtimeError
from wasmtime.component import _enter

_ffi: Any = wasmtime._ffi
_WORDS = ctypes.POINTER(ctypes.c_uint32)
_Callback = ctypes.CFUNCTYPE(
    ctypes.c_size_t, ctypes.c_void_p, ctypes.c_void_p, _WORDS, ctypes.c_size_t
)
_WORDS_PER_VALUE = ctypes.sizeof(_ffi.wasmtime_val_raw_t) // 4
_NO_FINALIZER = ctypes.CFUNCTYPE(None, ctypes.c_void_p)()


def _bare(name: str) -> Any:
    """Without declared arguments, ctypes passes those that it is given unchecked."""
    function = _ffi.dll[name]
    function.restype = ctypes.c_void_p
    return function


_get_fuel = _bare("wasmtime_context_get_fuel")
_set_fuel = _bare("wasmtime_context_set_fuel")
_call = _bare("wasmtime_component_func_call")
_free_bytes = _bare("wasm_byte_vec_delete")


class Tank:
    """The fuel of a store, for as long as that is open."""

    def __init__(self, store: Store) -> None:
        self._context = store._context()
        self._level = ctypes.c_uint64()
        self._address = ctypes.byref(self._level)

    def get(self) -> int:
        _get_fuel(self._context, self._address)
        return self._level.value

    def set(self, fuel: int) -> None:
        self._level.value = fuel
        _set_fuel(self._context, self._level)


class _Text(ctypes.Structure):
    _fields_ = (("size", ctypes.c_size_t), ("data", ctypes.c_char_p))


class TextFunction:
    """A component's function from one string to another. Both are UTF-8 bytes here."""

    def __init__(self, function: Any, store: Store) -> None:
        given, result = _ffi.wasmtime_component_val_t(), _ffi.wasmtime_component_val_t()
        given.kind = _ffi.WASMTIME_COMPONENT_STRING
        self._given, self._result = _Text.from_buffer(given.of), _Text.from_buffer(result.of)
        self._start = ctypes.c_void_p.from_buffer(self._result, _Text.data.offset)
        self._to_free = ctypes.byref(self._result)
        one = ctypes.c_size_t(1)
        where = (ctypes.byref(function._func), store._context())
        self._arguments = (*where, ctypes.byref(given), one, ctypes.byref(result), one)

    def __call__(self, text: bytes, most: int) -> bytes:
        """The result is cut off after `most` bytes."""
        self._given.size, self._given.data = len(text), text
        if failure := _call(*self._arguments):
            pointer = ctypes.cast(failure, ctypes.POINTER(_ffi.wasmtime_error_t))
            error = WasmtimeError._from_ptr(pointer)
            _enter.maybe_raise_last_exn()
            raise error
        result = ctypes.string_at(self._start, min(self._result.size, most))
        _free_bytes(self._to_free)
        return result


class Imports:
    """Functions for a module to import. Each gets the low 32 bits of its arguments."""

    def __init__(self, linker: Linker) -> None:
        self._linker = linker
        self._kept: list[object] = []
        self._raised: BaseException | None = None

    def define(
        self, module: str, name: str, takes: str, function: Callable[..., int], *, returns: bool
    ) -> None:
        """`takes` has an `i` for each parameter of 32 bits and an `l` for each of 64."""
        words = slice(0, _WORDS_PER_VALUE * len(takes), _WORDS_PER_VALUE)

        def call(_: int, caller: int, values: Any, count: int) -> int:
            try:
                values[0] = function(*values[words])
            except BaseException as error:
                self._raised = error
                return ctypes.cast(Trap("stopped")._consume(), ctypes.c_void_p).value or 0
            return 0

        callback = _Callback(call)
        self._kept.append(callback)
        parameters = [ValType.i32() if kind == "i" else ValType.i64() for kind in takes]
        signature = FuncType(parameters, [ValType.i32()] * returns)
        _ffi.wasmtime_linker_define_func_unchecked(
            *(self._linker.ptr(), module.encode(), len(module), name.encode(), len(name)),
            *(signature.ptr(), ctypes.cast(callback, _ffi.wasmtime_func_unchecked_callback_t)),
            *(None, _NO_FINALIZER),
        )

    def raise_cause(self) -> None:
        """After a trap, raise what one of the functions raised, if that was its cause."""
        raised, self._raised = self._raised, None
        if raised:
            raise raised


def bytes_of(memory: Memory, store: Store) -> memoryview:
    """Valid while the store is open, if its engine never moves a memory."""
    address = ctypes.cast(memory.data_ptr(store), ctypes.c_void_p).value or 0
    return memoryview((ctypes.c_char * memory.data_len(store)).from_address(address)).cast("B")
