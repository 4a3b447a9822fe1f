"""Remote bots on a running service, by the bare socket and through `hitfire bot connect`."""

import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import orjson
import pytest
from websockets.sync.client import connect

from tests.support.clients import closed_with
from tests.support.service import Service, end, free_port, wait_for


@contextmanager
def bot(service, name, token=None):
    headers = {"Authorization": f"Bearer {token or service.token('remy')}"}
    with connect(f"{service.ws_url}/ws/bots/{name}/", additional_headers=headers) as opened:
        yield opened


def hear(socket, kind):
    message = orjson.loads(socket.recv(60))
    assert message["type"] == kind, message
    return message


def say(socket, turn, **fields):
    socket.send(orjson.dumps({"match": turn["match"], "id": turn["id"], **fields}).decode())


def duel(service, name):
    return service.start_tournament(
        {
            "name": "Remote Cup",
            "seed": "remote",
            "rules": {"max_games": 1},
            "entrants": [{"name": "R", "bot": f"remy/{name}"}, {"name": "H", "bot": "offensive"}],
            "stages": [{"format": "knockout", "table": 2}],
        }
    )


def events_at_the_end(service, cup):
    with service.api() as api:
        wait_for(lambda: api.get(f"tournaments/{cup}/").json()["state"] == "finished")
        return orjson.loads(api.get(f"tournaments/{cup}/records/").text)["events"]


def causes(events):
    return [event["cause"] for event in events if event["type"] == "fault"]


def test_a_wrong_token_is_refused(service):
    with bot(service, "nobody", token="hf_wrong") as socket:
        assert closed_with(socket) == 4401


@pytest.fixture
def second_web_process(service):
    other = Service(service.install, "web").start()
    yield other
    other.stop()


def test_a_bot_that_reconnects_gets_start_and_its_open_turn_again(service, second_web_process):
    with bot(service, "back") as old:
        hear(old, "hello")
        cup = duel(service, "back")
        start, turn = hear(old, "start"), hear(old, "turn")
        assert (start["protocol"], start["players"]) == (1, 2)
        hands = turn["events"][0]["hands"]
        assert (len(hands[start["seat"]]), hands[1 - start["seat"]]) == (7, 7)
        with bot(second_web_process, "back", service.token("remy")) as new:
            hear(new, "hello")
            assert hear(new, "start") == start
            again = hear(new, "turn")
            assert again | {"ms": 0} == turn | {"ms": 0}

            # An old id is skipped. Junk, a wrong move and a relayed fault are each one fault.
            say(new, turn, id=turn["id"] - 1, move="late")
            new.send('{"match": "half a li')
            hear(new, "error")
            say(new, hear(new, "turn"), move={"do": "play", "card": "\0"})
            say(new, hear(new, "turn"), fault="memory", reason="\0")
            last = hear(new, "end")["events"]
            assert {"type": "forfeit", "seat": start["seat"]} in [
                {"type": event["type"], "seat": event.get("seat")} for event in last
            ]
            assert closed_with(old) == 4409
    assert causes(events_at_the_end(service, cup)) == ["illegal", "illegal", "memory"]


class Cable:
    """A way to the service that can be cut."""

    def __init__(self, port):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.ends = []
        threading.Thread(target=self._accept, args=(port,), daemon=True).start()

    def cut(self):
        for one in self.ends:
            with suppress(OSError):
                one.shutdown(socket.SHUT_RDWR)

    def _accept(self, port):
        with suppress(OSError):
            while True:
                pair = [self.listener.accept()[0], socket.create_connection(("127.0.0.1", port))]
                self.ends += pair
                for way in (pair, pair[::-1]):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)


def test_the_relay_plays_two_matches_at_once_and_comes_back_after_a_cut(service, tmp_path):
    file, log, cable = tmp_path / "twice.py", tmp_path / "log", Cable(service.port)
    file.write_text("def choose(view, legal):\n    print('thinking')\n    return legal[0]\n")
    with cable.listener, log.open("w") as errors:
        options = ["--server", cable.url, "--token", service.token("remy")]
        relay = service.install.start("bot", "connect", file, *options, stderr=errors)
        wait_for(lambda: "Connected as remy/twice" in log.read_text())
        cups = [duel(service, "twice"), duel(service, "twice")]
        wait_for(lambda: log.read_text().count("| thinking") > 2)
        cable.cut()
        for cup in cups:
            # A turn that the cut catches in flight may be lost, and no other.
            assert causes(events_at_the_end(service, cup)) in ([], ["timeout"])
        wait_for(lambda: log.read_text().count("ended, place") == 2)
        assert end(relay) == 0
    told = log.read_text()
    assert told.count("Connected as") == 2
    assert told[: told.index("ended, place")].count("playing at") >= 3


@pytest.mark.parametrize(
    ("command", "token", "code", "words"),
    [
        (["submit", "bad.py"], None, 1, '"bad.py", line 1'),
        (["submit", "bad.py"], "hf_wrong", 2, "unknown or was revoked"),
        (["connect", "random"], "hf_wrong", 2, "unknown or was revoked"),
        (["ladder", "--server", "127.0.0.1:PORT"], None, 1, "cannot be reached"),
    ],
)
def test_the_commands_say_what_is_wrong_and_need_no_django(
    service, tmp_path, command, token, code, words
):
    (tmp_path / "bad.py").write_text("import numpy\n")
    without_django = (
        "import sys; sys.modules['django'] = None; from hitfire.cli import main; main()"
    )
    variables = {"HITFIRE_SERVER": service.url, "HITFIRE_TOKEN": token or service.token("remy")}
    arguments = [word.replace("PORT", str(free_port())) for word in command]
    done = subprocess.run(
        [sys.executable, "-P", "-c", without_django, "bot", *arguments],
        cwd=tmp_path,
        env=service.install.env | variables,
        capture_output=True,
        text=True,
        timeout=500,
    )
    assert done.returncode == code, done.stderr
    assert words in done.stdout + done.stderr
