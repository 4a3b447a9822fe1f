"""Reads the outline of a WebAssembly module, to refuse a wrong one before any of it is compiled."""

from engine.language import gettext as _
from engine.language import gettext_noop, numeral
from tournaments.bots.source import SourceError

MAGIC = b"\0asm"
WASI = "wasi_snapshot_preview1"
_VERSION = b"\1\0\0\0"
_IMPORTS, _EXPORTS, _CODE = 2, 7, 10
_FUNCTION, _MEMORY = 0, 2
_MAX_SECTIONS = 1000
_MAX_IMPORTS = 200
_MAX_EXPORTS = 20_000
_CUT_SHORT = gettext_noop("The module is cut short or damaged: build it again.")

#: The parameters of each call of WASI preview 1: `i` for 32 bits and `l` for 64.
CALLS = dict(
    call.split(":")
    for call in """
        args_get:ii args_sizes_get:ii clock_res_get:ii clock_time_get:ili environ_get:ii
        environ_sizes_get:ii fd_advise:illi fd_allocate:ill fd_close:i fd_datasync:i
        fd_fdstat_get:ii fd_fdstat_set_flags:ii fd_fdstat_set_rights:ill fd_filestat_get:ii
        fd_filestat_set_size:il fd_filestat_set_times:illi fd_pread:iiili fd_prestat_dir_name:iii
        fd_prestat_get:ii fd_pwrite:iiili fd_read:iiii fd_readdir:iiili fd_renumber:ii fd_seek:ilii
        fd_sync:i fd_tell:ii fd_write:iiii path_create_directory:iii path_filestat_get:iiiii
        path_filestat_set_times:iiiilli path_link:iiiiiii path_open:iiiiillii path_readlink:iiiiii
        path_remove_directory:iii path_rename:iiiiii path_symlink:iiiii path_unlink_file:iii
        poll_oneoff:iiii proc_exit:i proc_raise:i random_get:ii sched_yield: sock_accept:iii
        sock_recv:iiiiii sock_send:iiiii sock_shutdown:ii
    """.split()  # noqa: SIM905
)


class _Reader:
    def __init__(self, data: memoryview) -> None:
        self.rest = data

    def take(self, count: int) -> memoryview:
        if count > len(self.rest):
            raise SourceError(_(_CUT_SHORT))
        taken, self.rest = self.rest[:count], self.rest[count:]
        return taken

    def number(self) -> int:
        value = 0
        for shift in range(0, 35, 7):
            byte = self.take(1)[0]
            value |= (byte & 127) << shift
            if byte < 128:
                return value
        raise SourceError(_(_CUT_SHORT))

    def count(self, most: int, too_many: str) -> range:
        if (count := self.number()) > most:
            raise SourceError(too_many % {"most": numeral(most)})
        return range(count)

    def name(self) -> str:
        return bytes(self.take(self.number())[:60]).decode(errors="replace")


def check_module(data: bytes) -> None:
    """Raises SourceError unless it is whole, imports only WASI, and has a `main` to run."""
    sections = _sections(data)
    if imports := sections.get(_IMPORTS):
        for _each in imports.count(_MAX_IMPORTS, _("The module has more than %(most)s imports.")):
            module, name, kind = imports.name(), imports.name(), imports.number()
            if module != WASI or name not in CALLS or kind != _FUNCTION:
                wanted = f"{module}.{name}"
                raise _not_for_wasi(
                    _("The module imports %(name)s, which the sandbox does not offer.")
                    % {"name": f"{wanted!r}"}
                )
            imports.number()
    if _CODE not in sections or _EXPORTS not in sections:
        raise SourceError(_(_CUT_SHORT))
    exports, offered = sections[_EXPORTS], set()
    for _each in exports.count(_MAX_EXPORTS, _("The module has more than %(most)s exports.")):
        offered.add((exports.name(), exports.number()))
        exports.number()
    for needed in (("_start", _FUNCTION), ("memory", _MEMORY)):
        if needed not in offered:
            raise _not_for_wasi(_('The module does not export "%(name)s".') % {"name": needed[0]})


def _not_for_wasi(why: str) -> SourceError:
    advice = _("Build it as a program for WASI preview 1 (wasm32-wasip1).")
    return SourceError(" ".join([why, advice]))


def _sections(data: bytes) -> dict[int, _Reader]:
    reader = _Reader(memoryview(data))
    if not MAGIC.startswith(data[:4]):
        raise _not_for_wasi(_("The file is not WebAssembly."))
    if reader.take(8)[4:] != _VERSION:
        raise _not_for_wasi(_("The file is a WebAssembly component, not a module."))
    sections: dict[int, _Reader] = {}
    for _each in range(_MAX_SECTIONS):
        if not reader.rest:
            return sections
        kind = reader.number()
        sections[kind] = _Reader(reader.take(reader.number()))
    raise SourceError(
        _("The module has more than %(most)s sections.") % {"most": numeral(_MAX_SECTIONS)}
    )
