import random
import zipfile
from types import SimpleNamespace

import pytest

from engine import Rules
from hitfire.service.file_bots import submit_files
from tests.support.bots import FIRST, upload
from tests.support.programs import module, program, zipped
from tests.support.tournaments import api_client, make_user
from tournaments.bots.archive import Archive
from tournaments.bots.models import BotVersion
from tournaments.bots.programs import MAX_UPLOAD_BYTES, read_program
from tournaments.bots.source import SourceError
from workers.bots import check_loads
from workers.runner import bot_spec

LINK = zipfile.ZipInfo("data")
LINK.external_attr = 0o120777 << 16
WRITES = '(import "wasi_snapshot_preview1" "fd_write" (func (param i32 i32 i32 i32) (result i32)))'
REFUSED = {
    "leaves the zip": [
        zipped({"bot.py": FIRST, name: ""}) for name in ("../x", "/x", "a\\..\\..\\x", "C:/x")
    ],
    "no bot.py.*main.py": [zipped({"mine/main.py": FIRST})],
    "no bot.py": [zipped({}), zipped({"a/bot.py": FIRST, "b/bot.py": FIRST})],
    "unpacks to more than 50 MB": [zipped({"bot.py": FIRST, "zeros": bytes(50_000_000)})],
    "more than 1,000 files": [zipped({"bot.py": FIRST} | {str(n): "" for n in range(1000)})],
    "twice": [zipped({"bot.py": FIRST, "a": "", other: ""}) for other in ("A", "a/b")],
    "rename it": [zipped({"bot.py": FIRST, name: ""}) for name in ("nul.txt", "ab:c", "x./y")],
    "a link": [zipped({"bot.py": FIRST, LINK: "elsewhere"})],
    "Deflate": [zipped({"bot.py": FIRST}, zipfile.ZIP_BZIP2)],
    "bot.py in the zip.*empty": [zipped({"bot.py": ""})],
    "cut short": [zipped({"bot.py": FIRST})[:-30], module()[:-1], module()[:8], b"\0as"],
    "imports 'env.now'": [module(imports='(import "env" "now" (func))')],
    "imports .*sock_open": [module(imports='(import "wasi_snapshot_preview1" "sock_open" (func))')],
    'export "_start"': [module().replace(b"_start", b"_other")],
    "component": [b"\0asm\x0d\0\1\0"],
    "not WebAssembly": [b"\x7fELF" + bytes(60), b"(module)"],
    "too large": [module() + bytes(MAX_UPLOAD_BYTES)],
}


@pytest.mark.parametrize("words", REFUSED)
def test_what_cannot_be_a_bot_is_refused_with_the_cause(words):
    for data in REFUSED[words]:
        with pytest.raises(SourceError, match=words):
            read_program(data, "bot.wasm")


def test_a_zip_reads_the_same_from_any_system():
    plain = {"bot.py": FIRST.encode(), "data/é.txt": b"1"}
    windows = {"My bot\\" + name.replace("/", "\\"): content for name, content in plain.items()}
    mac = {"m/": "", "m/bot.py": FIRST, "m/data/eXX.txt": "1", "m/.DS_Store": "", "__MACOSX/x": ""}
    mac |= {"m/Icon\r": "", ".idea/misc.xml": ""}
    for data in (zipped(plain), zipped(windows), zipped(mac).replace(b"XX", "\u0301".encode())):
        assert dict(Archive(data).files()) == plain


@pytest.mark.parametrize("whole", [zipped({"m/bot.py": FIRST, "m/a": "b"}), module(imports=WRITES)])
def test_a_damaged_file_is_read_or_refused_and_never_an_error(whole):
    chance, refused = random.Random(1), 0
    for _ in range(3000):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(4, len(data))] = chance.choice([0, 255, chance.randrange(256)])
        try:
            if read_program(bytes(data), "bot").format == "zip":
                list(Archive(bytes(data)).files())
        except SourceError:
            refused += 1
    assert 0 < refused < 3000


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("kind", "data", "shown"),
    [("zip", zipped({"bot.py": FIRST}), "legal[0]"), ("wasm", module(), "WebAssembly program")],
    ids=["zip", "wasm"],
)
def test_an_upload_is_stored_once_and_comes_back_as_it_was_sent(client, kind, data, shown):
    ada = make_user("ada")
    api = api_client(ada)
    upload(api, data, filename=f"mine.{kind}")
    address = f"/api/v1/bots/{upload(api, data, filename=f'mine.{kind}').data['id']}/versions/1/"
    assert BotVersion.objects.get().program() == read_program(data, f"mine.{kind}")
    assert (api.get(address).data["format"], api.get(address).data["size"]) == (kind, len(data))
    download = api.get(f"{address}source/")
    assert (download.content, download["Content-Type"]) == (data, f"application/{kind}")
    client.force_login(ada)
    assert shown in client.get("/bots/ada/mine/versions/1/").content.decode()


@pytest.mark.django_db
def test_a_tournament_file_names_folders_and_modules_which_workers_then_seat(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "bot.py").write_text(FIRST)
    (tmp_path / "other.wasm").write_bytes(program())
    entrants = [SimpleNamespace(bot=bot) for bot in ("mine", "other.wasm", "random")]
    entries = submit_files(SimpleNamespace(entrants=entrants, rules=Rules()), tmp_path)
    specs = [bot_spec(SimpleNamespace(version=entry.version)) for entry in entries.values()]
    assert [spec.kind for spec in specs] == ["sandboxed", "module"]
    assert [check_loads(spec) for spec in specs] == [None, None]
