"""How large a request may be, and how much a JSON text holds, told without parsing it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

KB = 1024
MB = 1024 * KB
# For every route that does not say otherwise with `takes`.
USUAL_BODY = 64 * KB
# A roster of 5 MB grows when it is written into JSON or a form.
ROSTER_BODY = 12 * MB
# A bot of 20 MB, with the form around it.
BOT_BODY = 21 * MB
TOURNAMENT_BODY = 12 * MB
IMPORT_BODY = 20 * MB
PIECE = 256 * KB

View = TypeVar("View")


def takes(size: int) -> Callable[[View], View]:
    """Let a page's function or a route's class take a body of up to `size` bytes."""

    def mark(view: Any) -> Any:
        view.body_limit = size
        return view

    return mark


def written(size: int) -> str:
    return f"{size // MB} MB" if size >= MB else f"{size // KB} KB"


@dataclass(frozen=True)
class Outline:
    """What a piece of JSON holds. `size` leaves out the blanks between values."""

    size: int
    objects: int
    lists: int
    values: int


def pieces(data: bytes) -> Iterator[bytes]:
    return (data[start : start + PIECE] for start in range(0, len(data), PIECE))


def outlines(text: Iterable[bytes]) -> Iterator[Outline]:
    """One for each piece of a JSON text in UTF-8. Brackets inside strings do not count."""
    in_a_string, escape = False, b""
    for piece in text:
        piece = (escape + piece).replace(b"\\\\", b"__").replace(b'\\"', b"__")
        escape = b"\\" * piece.endswith(b"\\")
        parts = piece.split(b'"')
        outside = b"".join(parts[in_a_string::2])
        in_a_string ^= len(parts) % 2 == 0
        bare = outside.translate(None, b" \t\r\n")
        objects, lists = bare.count(b"{"), bare.count(b"[")
        # A value has a key and may be a string, which makes four quotation marks.
        values = max(bare.count(b",") + objects + lists, len(parts) // 4)
        yield Outline(len(piece) - len(outside) + len(bare), objects, lists, values)
