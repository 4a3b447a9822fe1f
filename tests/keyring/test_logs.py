"""No key reaches a log."""

import io
import json
import logging
import re
import subprocess
import sys

import pytest
from django.conf import settings
from django.test import Client
from pythonjsonlogger.json import JsonFormatter

from launcher import enrolment
from tests.support.routes import routes
from tests.support.service import Install
from tests.support.tables import real_event
from tests.support.tournaments import api_client
from tests.support.venues import make_venue
from tournaments.accounts import passwords, tokens
from tournaments.keyring.labels import label_key
from tournaments.keys import LogHandler, new_id, new_key, new_secret, without_keys


@pytest.fixture(params=[logging.Formatter, JsonFormatter])
def log(request):
    """What the service's own handler writes, in each format."""
    [handler] = [one for one in logging.root.handlers if isinstance(one, LogHandler)]
    formatter, stream = handler.formatter, handler.setStream(io.StringIO())
    handler.setFormatter(request.param())
    yield handler.stream
    handler.setStream(stream)
    handler.setFormatter(formatter)


def test_a_server_error_on_any_route_logs_no_key(db, log, monkeypatch):
    def fail(self, request, *_):
        raise RuntimeError(request.get_full_path())

    monkeypatch.setattr("hitfire.web.middleware.SteadyReads.process_view", fail)
    key, label = new_key(), "0123456789ab"
    keyed = [route for route, _ in routes() if re.search("[<:]key>", route)]
    for route in keyed:
        path = re.sub("<.*?>", "x", re.sub("<(str:)?key>", key, route))
        assert Client(raise_request_exception=False).get(f"{path}?key={label}").status_code == 500
    assert log.getvalue().count("Internal Server Error") == len(keyed) > 5
    assert key not in log.getvalue()
    assert label not in log.getvalue()


def test_every_kind_of_secret_is_hidden(olga):
    unit = make_venue(olga).units.first()
    code = enrolment.issue_code(unit=unit)
    secrets = [
        *(new_key() for _ in range(300)),
        "abcdefghjkmnpqrstuvwxyza",
        new_secret(),
        code,
        enrolment.enrol(code=code)[1],
        tokens.issue_token(user=olga),
        passwords.new_recovery_code(user=olga),
        passwords.reset_path(olga).split("-")[-1].strip("/"),
    ]
    assert {without_keys(f"Key (key)=({secret})") for secret in secrets} == {"Key (key)=([key])"}
    nested = "/login/?next=/units/1/%3Fkey%3D"
    assert without_keys(nested + label_key(unit)) == f"{nested}[key]"


def test_a_join_code_that_was_typed_with_spaces_is_hidden_whole():
    typed = "/competitions/join/?key=abcd+EFGH+2345+jkmn+6789+pqrs"
    assert without_keys(f"GET {typed} 200") == "GET /competitions/join/?key=[key] 200"


def test_ids_long_words_and_json_stay_whole():
    text = f"Match {new_id()} of Wolfeschlegelsteinhausenbergerdorff at 2026-12-25 13:00"
    assert without_keys(text) == text
    line = json.dumps(f"\n{new_key()} é{new_key()} \\{new_key()}")
    assert json.loads(without_keys(line)) == "\n[key] é[key] \\[key]"


def test_a_link_that_is_pasted_into_a_reason_stays_out_of_the_audit_log(olga):
    event = real_event(by=olga)
    reason = f"Posted http://hall/me/{event.entrants.first().key}/ in the chat"
    body = {"do": "penalty", "entrant": 1, "points": 0, "reason": reason}
    api_client(olga).post(f"/api/v1/tournaments/{event.id}/incidents/", body)
    assert "Posted http://hall/me/[key]/ in the chat" in event.audit.first().what


def test_a_crash_of_a_thread_or_a_process_logs_no_key(tmp_path):
    assert list(settings.LOGGING["handlers"]) == ["stderr"]
    script = """if True:
        import logging, sys, threading
        from hitfire.cli.server import setup
        setup(migrate=False)
        for name in ("uvicorn.error", "celery.app.trace"):
            logging.getLogger(name).error("WebSocket /ws/matches/a/?key=%s", sys.argv[1])
        thread = threading.Thread(target=int, args=[sys.argv[1]])
        thread.start()
        thread.join()
        float(sys.argv[1])
    """
    key, env = new_key(), Install(tmp_path, embedded=True).env
    done = subprocess.run(
        [sys.executable, "-c", script, key], env=env, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("[key]")) == (1, 4)
    assert key not in done.stderr
