"""A server's API, over the standard library."""

import http.client
import json
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any
from urllib import error, request
from urllib.parse import urlsplit

import click

from hitfire.terminal import printable

_SECONDS = 60


class _NoRedirects(request.HTTPRedirectHandler):
    """A redirect would turn an upload into a GET, and could take the token elsewhere."""

    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


@dataclass(frozen=True)
class Server:
    url: str
    token: str

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"}

    def get(self, route: str) -> Any:
        return self._call(route)

    def post(self, route: str, fields: dict[str, Any]) -> Any:
        return self._call(route, json.dumps(fields).encode(), "application/json")

    def patch(self, route: str, fields: dict[str, Any]) -> Any:
        return self._call(route, json.dumps(fields).encode(), "application/json", "PATCH")

    def delete(self, route: str) -> None:
        self._call(route, method="DELETE")

    def upload(self, route: str, *, filename: str, content: bytes, **fields: str) -> Any:
        boundary = secrets.token_hex(16)
        start = f"--{boundary}\r\nContent-Disposition: form-data; name="
        filename = re.sub(r'["\\\r\n]', "_", filename)
        head = "".join(f'{start}"{key}"\r\n\r\n{value}\r\n' for key, value in fields.items())
        head += f'{start}"file"; filename="{filename}"\r\n\r\n'
        body = head.encode(errors="replace") + content + f"\r\n--{boundary}--\r\n".encode()
        return self._call(route, body, f"multipart/form-data; boundary={boundary}")

    def _call(
        self, route: str, body: bytes | None = None, kind: str = "", method: str | None = None
    ) -> Any:
        headers = self.headers | ({"Content-Type": kind} if kind else {})
        asked = request.Request(f"{self.url}/api/v1/{route}", body, headers, method=method)
        try:
            with request.build_opener(_NoRedirects).open(asked, timeout=_SECONDS) as response:
                return None if response.status == 204 else json.load(response)
        except error.HTTPError as refusal:
            raise self._explain(refusal) from refusal
        except (OSError, http.client.HTTPException) as failure:
            raise click.ClickException(self.unreachable(failure)) from failure
        except ValueError as failure:
            raise click.UsageError(self.not_ours()) from failure

    def _explain(self, refusal: error.HTTPError) -> click.ClickException:
        if moved := refusal.headers.get("Location"):
            return click.UsageError(f"{self.url} redirects to {printable(moved)}: use that server.")
        if refusal.code >= 500:
            return click.ClickException(f"{self.url} failed with {refusal.code}. Try again later.")
        try:
            return click.UsageError(printable(json.load(refusal)["detail"]))
        except (ValueError, KeyError, TypeError):
            return click.UsageError(self.not_ours())

    def unreachable(self, failure: Exception) -> str:
        cause = getattr(failure, "reason", failure)
        cause = getattr(cause, "strerror", None) or cause
        return f"{self.url} cannot be reached ({cause}). Check --server, and that it is running."

    def not_ours(self) -> str:
        return f"{self.url} does not answer as a Hitfire server. Check --server."


def with_server(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options --server and --token, as its argument `server`."""

    @click.option("--server", envvar="HITFIRE_SERVER", show_envvar=True, help="Its address.")
    @click.option("--token", envvar="HITFIRE_TOKEN", show_envvar=True, help="Your API token.")
    @wraps(command)
    def run(server: str | None, token: str | None, **arguments: Any) -> None:
        url = _read_address((server or "").strip())
        token = (token or "").strip().removeprefix("Bearer ")
        if not re.fullmatch(r"[\w-]+", token, re.ASCII):
            raise click.UsageError(
                f"Give --token or set HITFIRE_TOKEN, with a token made at {url}/account/."
            )
        command(server=Server(url, token), **arguments)

    return run


def _read_address(given: str) -> str:
    """Any page of the server will do, as copied from a browser."""
    hint = "Give --server or set HITFIRE_SERVER, with an address such as http://192.168.1.20:8000."
    try:
        parts = urlsplit(given if "://" in given else f"http://{given}")
        valid = parts.scheme in ("http", "https") and parts.port != 0
    except ValueError as failure:
        raise click.UsageError(hint) from failure
    if not (valid and re.fullmatch(r"[\w.:\[\]-]+", parts.netloc, re.ASCII)):
        raise click.UsageError(hint)
    return f"{parts.scheme}://{parts.netloc}"
