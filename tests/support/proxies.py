"""The service as deploy/ sets it up: nginx with TLS, two web processes, and PgBouncer."""

import os
import shutil
import socket
import ssl
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from tests.support.cluster import Cluster
from tests.support.servers import installed as servers_installed
from tests.support.servers import servers
from tests.support.service import ROOT, Install, end, free_port, wait_for

EXAMPLES = ROOT / "deploy"
_NGINX = """
daemon off;
pid nginx.pid;
worker_rlimit_nofile 20000;
events {{ worker_connections 9000; }}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    {}
}}
"""


def _program(name):
    return shutil.which(name) or shutil.which(name, path="/usr/sbin")


def installed():
    return servers_installed() and all(map(_program, ("nginx", "pgbouncer", "openssl")))


def certificate(folder):
    """A self-signed one for 127.0.0.1, and its key."""
    chain, key = folder / "fullchain.pem", folder / "privkey.pem"
    command = ["openssl", "req", "-x509", "-nodes", "-subj", "/CN=hall", "-days", "2"]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-out", chain, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    return chain, key


def _example(name, changes):
    """Only its places and ports are changed."""
    text = (EXAMPLES / name).read_text()
    for old, new in changes.items():
        assert old in text, old
        text = text.replace(old, new)
    return text


@contextmanager
def listening(command, port, **options):
    def answers():
        assert process.poll() is None, f"{command[0]} did not start."
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    process = subprocess.Popen(command, **options)
    try:
        wait_for(answers)
        yield process
    finally:
        end(process)


@contextmanager
def pgbouncer(folder, postgres, idle_seconds=120):
    port, behind = free_port(), urlsplit(postgres.url).port
    changes = {
        "port=5432 dbname=hitfire": f"port={behind} dbname=postgres",
        "= 6432": f"= {port}",
        "/etc/pgbouncer": str(folder),
        "idle_transaction_timeout = 120": f"idle_transaction_timeout = {idle_seconds}",
    }
    (folder / "pgbouncer.ini").write_text(_example("pgbouncer.ini", changes))
    (folder / "userlist.txt").write_text('"hitfire" "secret"\n')
    # It refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with listening([_program("pgbouncer"), "-q", folder / "pgbouncer.ini"], port, user=user):
        yield f"postgres://hitfire:secret@127.0.0.1:{port}/hitfire"


def nginx(folder, port, web_ports):
    changes = {
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        ":8001 ": f":{web_ports[0]} ",
        ":8002 ": f":{web_ports[1]} ",
        "/etc/hitfire": str(folder),
        "/var/lib/nginx": str(folder),
    }
    (folder / "nginx.conf").write_text(_NGINX.format(_example("nginx.conf", changes)))
    return listening([_program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port)


class Deployment(Cluster):
    """`public_url` leads through nginx, and `url` straight to the first web process."""

    def __init__(self, install, chain):
        super().__init__(install, workers=1)
        self.web_ports = [self.port, free_port()]
        self._commands["web2"] = (*self._commands["web"][:-1], self.web_ports[1])
        self.origin = self.public_url = install.env["HITFIRE_URL"]
        self.tls = ssl.create_default_context(cafile=chain)

    def client(self, **options):
        options = {"timeout": 60, "trust_env": False, **options}
        return httpx.Client(base_url=self.public_url, verify=self.tls, **options)

    def api(self, name=None, *, organizer=False):
        token = name and self.token(name, organizer=organizer)
        client = self.client(headers={"Authorization": f"Bearer {token}"} if name else {})
        client.base_url = f"{self.public_url}/api/v1/"
        return client


@contextmanager
def deployment(**variables):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="hitfire-proxies-")))
        # Started by root, both programs work as another user.
        folder.chmod(0o755)
        port = free_port()
        variables["HITFIRE_URL"] = f"https://127.0.0.1:{port}"
        install = Install(folder / "data", embedded=True, empty=True, **variables)
        made = Deployment(install, certificate(folder)[0])
        made.postgres, made.redis = stack.enter_context(servers())
        install.env["DATABASE_URL"] = stack.enter_context(pgbouncer(folder, made.postgres))
        install.env["REDIS_URL"] = made.redis.url
        stack.callback(install.close)
        upgraded = install.run("upgrade")
        assert upgraded.returncode == 0, upgraded.stderr
        made.start()
        second = f"http://127.0.0.1:{made.web_ports[1]}"
        wait_for(lambda: made._healthy(second))
        made.nginx = stack.enter_context(nginx(folder, port, made.web_ports))
        yield made
