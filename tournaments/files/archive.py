"""An event's export as bytes, within the limits that an import has."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

import orjson
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.errors import Conflict, Refused
from tournaments.sizes import PIECE, outlines

FORMAT = "hitfire-event/1"
# A little under the limit for a request, which has to carry it.
MAX_FILE = 19 * 2**20
MAX_UNPACKED = 200 * 2**20
TOO_LARGE = gettext_lazy(
    "This event is too large for an export. Its host can move it with `hitfire backup`."
)

_GZIP = b"\x1f\x8b"
# Deflate packs no tighter than this.
_BEST_RATIO = 1100
_MOST_RATIO = 250
# The fewest bytes for each of these that any stretch of an export has, with room to spare.
_PER_OBJECT, _PER_LIST, _PER_VALUE = 18, 10, 3


def pack(document: dict[str, Any]) -> tuple[bytes, str]:
    """The file and its ending. Only one that would be too large to upload is compressed."""
    data = orjson.dumps(document)
    if len(data) <= MAX_FILE:
        return data, "json"
    if len(data) > MAX_UNPACKED or len(packed := gzip.compress(data, 5)) > MAX_FILE:
        raise Conflict(str(TOO_LARGE))
    return packed, "json.gz"


def unpack(data: bytes) -> Any:
    """The file is streamed twice: to measure it, while nothing is kept, and then to read it."""
    try:
        # A gzip file ends with its size, which is quick to ask. One that is cut short ends anyhow.
        stated = int.from_bytes(data[-4:], "little") if data.startswith(_GZIP) else 0
        if MAX_UNPACKED < stated < _BEST_RATIO * len(data):
            raise Refused(
                _("This file is cut short, or unpacks to over %(most)s MB.")
                % {"most": MAX_UNPACKED // 2**20},
                key="file",
            )
        check_shape(_text(data))
        return orjson.loads(b"".join(_text(data)))
    except (OSError, EOFError, zlib.error, ValueError) as error:
        message = _("This file is damaged, or is not an exported event (%(error)s).") % {
            "error": error
        }
        raise Refused(message, key="file") from error


def check_shape(text: Iterable[bytes]) -> None:
    """Refuse JSON that is denser than any export, and so would take far more memory than one."""
    for outline in outlines(text):
        least = (
            _PER_OBJECT * outline.objects,
            _PER_LIST * outline.lists,
            _PER_VALUE * outline.values,
        )
        if max(least) > max(outline.size, PIECE // 8):
            raise Refused(
                _("This is not an exported event: it is a mass of tiny values."), key="file"
            )


def _text(data: bytes) -> Iterator[bytes]:
    """The JSON in pieces, as UTF-8. An editor may have saved it again as UTF-16, or with a mark."""
    file = io.BytesIO(data)
    stream = gzip.GzipFile(fileobj=file) if data.startswith(_GZIP) else file
    piece, size = stream.read(PIECE), 0
    decoder = codecs.getincrementaldecoder(json.detect_encoding(piece))()
    while piece:
        size += len(piece)
        if size > MAX_UNPACKED:
            raise Refused(
                _("This file unpacks to over %(most)s MB.") % {"most": MAX_UNPACKED // 2**20},
                key="file",
            )
        if size > _MOST_RATIO * file.tell() + 4 * PIECE:
            raise Refused(
                _("This is not an exported event: it unpacks to over %(most)s times its size.")
                % {"most": _MOST_RATIO},
                key="file",
            )
        yield decoder.decode(piece).encode()
        piece = stream.read(PIECE)
    yield decoder.decode(b"", final=True).encode()
