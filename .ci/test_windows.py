"""Runs Hitfire on Windows' own Python and wheels, under Wine. docs/installing.md has the limits."""

import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.evening import NAMES, Organizer, Server
from tests.support.packages import build_wheel, clean_environment, conda_python, uv
from tests.support.programs import program, zipped

# The first test also installs everything and builds the sandbox.
pytestmark = pytest.mark.timeout(1800)

VERSION = "3.13"
SCRIPTS = Path(__file__).parent / "windows"
# Wine 8 lacks CopyFile2. Without it, Python copies files by itself.
WITHOUT_COPYFILE2 = "import _winapi, runpy, sys; del _winapi.CopyFile2; " + (
    "runpy.run_module(sys.argv.pop(1), run_name='__main__', alter_sys=True)"
)


class Windows:
    """A new Wine prefix, whose user has a name with a space and an accent."""

    def __init__(self, folder):
        self.home = folder / "prefix/drive_c/Zoë Müller"
        self.python = self.home / "env/Scripts/python.exe"
        self.hitfire = self.home / "env/Scripts/hitfire.exe"
        self.env = clean_environment(
            WINEPREFIX=folder / "prefix",
            WINEDEBUG="-all",
            # No .NET, browser or debugger. No WMI, which crashes Wine 8 when Python asks it.
            WINEDLLOVERRIDES="mscoree,mshtml,wbemprox,winedbg.exe,winemenubuilder.exe=",
            LC_ALL="C.UTF-8",
            DISPLAY="",
            HITFIRE_DATA=r"C:\Zoë Müller\data",
        )

    def boot(self):
        self.home.mkdir(parents=True)
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        # Wine's services start here and stay, so that they hold no later command's pipes.
        for command in (["wineserver", "-p"], ["wine", "winecfg", "-v", "win10"]):
            subprocess.run(command, env=self.env, check=True, timeout=300, **quiet)
        # Rust's wheels take random bytes from a library that Wine 8 lacks.
        exports = self.home / "exports.def"
        exports.write_text("EXPORTS\nProcessPrng=advapi32.SystemFunction036\n")
        library = self.home.parent / "windows/system32/bcryptprimitives.dll"
        link = [shutil.which("lld-link") or "lld-link-14", "/dll", "/noentry", "/machine:x64"]
        link += [f"/def:{exports}", f"/out:{library}"]
        # With no input the linker writes only an import library, which then serves as one.
        subprocess.run(link, check=True)
        link += [f"/implib:{self.home}/unused", library.with_suffix(".lib")]
        subprocess.run(link, check=True)

    def run(self, *command):
        options = {"env": self.env, "cwd": self.home, "input": b"", "capture_output": True}
        done = subprocess.run(["wine", *command], timeout=400, **options)
        errors = done.stderr.decode(errors="replace")
        assert done.returncode == 0, errors
        return done

    def says(self, *args):
        done = self.run(self.hitfire, *args)
        assert b"Traceback" not in done.stderr
        return done.stdout.decode(errors="replace")


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows")
    base = conda_python(VERSION, "win-64") / "python.exe"
    wanted = f"{build_wheel(folder, sys.executable, compiled=False)}[organizer]"
    made = Windows(folder)
    try:
        made.boot()
        made.run(base, "-c", WITHOUT_COPYFILE2, "venv", "--without-pip", "env")
        # Linux fetches the wheels. Windows' pip then finds nothing missing, and makes hitfire.exe.
        packages = made.home / "env/Lib/site-packages"
        target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION]
        uv("pip", "install", "--python", sys.executable, *target, "--target", packages, wanted)
        shutil.rmtree(next(packages.glob("hitfire-*.dist-info")))
        pip = ["pip", "--isolated", "--python", r"env\Scripts\python.exe", "install"]
        made.run(base, "-m", *pip, "--no-index", "--no-compile", f"Z:{wanted}")
        yield made
    finally:
        subprocess.run(["wineserver", "-k"], env=made.env)


def test_serve_runs_an_event_and_uploads_and_ends_on_ctrl_c(windows):
    command = ["wine", windows.python, SCRIPTS / "console.py", r"env\Scripts\hitfire.exe"]
    with Server(command, env=windows.env, cwd=windows.home) as server:
        organizer = Organizer(server, windows.says)
        organizer.run_cup_with_real_cards()
        folder = {"bot.py": "from först import choose", "först.py": "choose = lambda _, m: m[0]"}
        bots = [organizer.upload_that_passes()]
        [machine_code] = windows.home.glob("data/cache/*.cwasm")
        built_at = machine_code.stat().st_mtime_ns
        bots.append(organizer.upload_that_passes("folder.zip", zipped(folder)))
        bots.append(organizer.upload_that_passes("module.wasm", program()))
        organizer.run_cup_of_bots(*bots)
        assert machine_code.stat().st_mtime_ns == built_at, "The sandbox was compiled again."
        server.process.stdin.write(b"\n")
        server.process.stdin.flush()
        server.assert_stopped_cleanly()


def test_the_commands_of_a_bot_author_work(windows):
    windows.says("bot", "new", "mine.py")
    match = windows.says("play", "mine.py", "shark", "--json", "--html", "a.html")
    (windows.home / "match.json").write_text(match, "utf-8")
    windows.says("verify", "match.json")
    arena = windows.says("arena", "mine.py", "random", "--games", "40", "--jobs", "2", "--json")
    assert json.loads(arena)["games"] == 40


def test_names_outside_the_code_page_survive_a_run_and_a_backup(windows):
    entrants = ", ".join(f'{{name = "{name}", bot = "random"}}' for name in NAMES)
    keys = f'name = "Cup"\nentrants = [{entrants}]\nstages = [{{format = "knockout"}}]\n'
    (windows.home / "cup.toml").write_text(keys, "utf-8", newline="\r\n")
    standings = json.loads(windows.says("run", "cup.toml", "--json"))["standings"]
    assert {row["name"] for row in standings} == set(NAMES)
    windows.says("backup", "evening.gz")
    assert "李明".encode() in gzip.decompress((windows.home / "evening.gz").read_bytes())


def test_a_failed_accept_ends_pythons_own_listener_and_not_ours(windows):
    script = SCRIPTS / "failed_accept.py"
    assert windows.run(windows.python, script, "python").stdout.strip() == b"False"
    ours = windows.run(windows.python, script, "ours")
    assert (ours.stdout.strip(), ours.stderr) == (b"True", b"")
