import sqlite3
from contextlib import closing

from tests.support.service import Install, end, wait_for


def test_an_idle_worker_waits_and_stops_without_the_embedded_brokers_write_lock(tmp_path):
    install, log = Install(tmp_path, embedded=True, HITFIRE_LOG_LEVEL="info"), tmp_path / "log"
    with closing(install), log.open("w") as errors:
        worker = install.start("worker", stderr=errors)
        wait_for(lambda: " ready." in log.read_text())
        with closing(sqlite3.connect(tmp_path / "broker.sqlite3", timeout=60)) as broker:
            broker.execute("BEGIN IMMEDIATE")
            assert end(worker) == 0
    assert "locked" not in log.read_text()
