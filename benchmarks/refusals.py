"""Sends oversized input to a real server, and measures what each refusal costs it. Linux only.

    python -m benchmarks.refusals

The server is `hitfire serve` on loopback. The wait is the best of three, from the first byte sent
to the answer, and the processor time is the web process's mean. The memory is how far its peak
rose. Hands and tournament files are read in this process.
"""

import gzip
import io
import os
import re
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import httpx
import orjson
import xlsxwriter

from engine import HandError
from engine.hands import parse_hand
from hitfire.toml_file import parse_toml
from tests.support.service import running
from tournaments.errors import Refused
from tournaments.sizes import MB

MOST_SECONDS, MOST_MEGABYTES = 0.2, 100
_JSON = {"Content-Type": "application/json"}
_FORM = {"Content-Type": "application/x-www-form-urlencoded"}
_EXPORT = b'{"format":"hitfire-event/1","log":['
_SHEET = "xl/worksheets/sheet1.xml"


def accents(count: int) -> str:
    return "a" + "\u0301" * (count // 2) + "\u0323" * (count // 2)


def workbook(change: Callable[[bytes], bytes]) -> bytes:
    plain, changed = io.BytesIO(), io.BytesIO()
    with xlsxwriter.Workbook(plain, {"in_memory": True}) as book:
        book.add_worksheet().write_column(0, 0, ["Name", "Ann"])
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == _SHEET else old.read(name))
    return changed.getvalue()


def requests(tournament: str) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """What each is, its path and its body."""

    def body(content: bytes, headers: dict[str, str] = _JSON) -> dict[str, Any]:
        return {"content": content, "headers": headers}

    def file(content: bytes) -> dict[str, Any]:
        return {"files": {"file": ("file", content)}}

    def packed(item: bytes, count: int) -> bytes:
        return gzip.compress(_EXPORT + item * count + b"{}]}", 6)

    roster = f"/api/v1/tournaments/{tournament}/roster/preview/"
    imports, new = "/api/v1/tournaments/import/", "/api/v1/tournaments/"
    yield "20 MB of [] to log in", "/api/v1/account/login/", body(b"[]," * (20 * MB // 3))
    yield (
        "1.9 million bots to play",
        "/api/v1/play/",
        body(orjson.dumps({"bots": ["shark"] * 1_900_000})),
    )
    yield "an 80 kB name to log in", "/login/", body(b"username=" + b"a" * 80_000, _FORM)
    yield "a tournament of 12 MB of []", new, body(b'{"a":[' + b"[]," * (4 * MB - 9) + b"0]}")
    yield "a name of 80,000 accents", new, body(orjson.dumps({"name": accents(80_000)}))
    yield "an import of 66 million {}", imports, file(packed(b"{},", 66_000_000))
    yield "an import of 19 MB of {}", imports, body(_EXPORT + b"{}," * (19 * MB // 3) + b"{}]}")
    yield "an import of 210 MB", imports, file(packed(b'{"what":"' + b"a" * 200 + b'"},', MB))
    yield "an import of 200 MB of blanks", imports, file(packed(b" ", 199 * MB))
    yield "a roster cell of 60,000 accents", roster, file(f"name\n{accents(60_000)}".encode())
    yield "a roster of 5 MB of accents", roster, file(f"{accents(398)}\n".encode() * 6500)
    yield "a roster of 11 MB", roster, body(orjson.dumps({"text": "Ann\n" * (2 * MB)}))
    yield "a roster of a million rows", roster, file(b"Anna\n" * MB)
    yield "a roster of 20,000 wide rows", roster, file((b"a," * 125 + b"\n") * 20_000)
    cells = workbook(lambda xml: xml.replace(b"</row>", b"<c/>" * 9_000_000 + b"</row>", 1))
    yield "a workbook of 9 million cells", roster, file(cells)
    far = workbook(lambda xml: xml.replace(b'r="A2"', b'r="XFD1048576"'))
    yield "a workbook with a far cell", roster, file(far)


def readings() -> Iterator[tuple[str, Callable[[], object]]]:
    yield "a hand of 10,000 accents", partial(parse_hand, accents(9998), "attack")
    yield "a TOML key of 30,000 dots", partial(parse_toml, b"a." * 30_000 + b"a = 1", "file")
    yield "5 MB of [] in TOML", partial(parse_toml, b"a = [" + b"[]," * 1_700_000 + b"]", "file")


def cost(process: int, refuse: Callable[[], object]) -> tuple[float, float, float]:
    def megabytes(field: str) -> float:
        found = re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{process}/status").read_text())
        assert found
        return int(found[1]) / 1024

    def used() -> float:
        ticks = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:13]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    # This resets the process's peak to what it holds now.
    Path(f"/proc/{process}/clear_refs").write_text("5")
    before, used_before, seconds = megabytes("VmRSS"), used(), []
    for _ in range(3):
        began = time.perf_counter()
        refuse()
        seconds.append(time.perf_counter() - began)
    return min(seconds), (used() - used_before) / 3, max(0, megabytes("VmHWM") - before)


def send(client: httpx.Client, request: httpx.Request) -> None:
    answer = client.send(request)
    assert answer.status_code in (400, 413), (answer.status_code, answer.text[:200])


def read(reading: Callable[[], object]) -> None:
    with suppress(Refused, HandError):
        reading()
        raise AssertionError("This was not refused.")


def main() -> None:
    costs = {}
    with tempfile.TemporaryDirectory() as folder, running(Path(folder)) as service:
        api = service.api("olga", organizer=True)
        spec = {"name": "Limits", "stages": [{"format": "swiss"}]}
        tournament = api.post("tournaments/", json=spec).raise_for_status().json()["id"]
        for what, path, body in requests(tournament):
            request = api.build_request("POST", service.url + path, **body)
            request.read()
            costs[what] = cost(service.process.pid, partial(send, api, request))
    costs |= {what: cost(os.getpid(), partial(read, reading)) for what, reading in readings()}
    seconds, processor, megabytes = map(max, zip(*costs.values(), strict=True))
    print(f"{'':36}{'wait':>9}{'processor':>11}{'memory':>9}")
    for what, row in (*costs.items(), ("the most", (seconds, processor, megabytes))):
        print("{:36}{:7.3f} s{:9.3f} s{:6.0f} MB".format(what, *row))
    if seconds > MOST_SECONDS or megabytes > MOST_MEGABYTES:
        raise SystemExit(f"The target is {MOST_SECONDS} s and {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
