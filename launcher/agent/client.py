"""Speaks HTTP to the one server that it is given. It follows no redirect and uses no proxy."""

import http.client
import json
from typing import Any
from urllib.parse import urlsplit

from launcher.errors import LauncherError

_MAX_REPLY = 1024 * 1024


class Unreachable(Exception):
    """No usable answer came. The request may or may not have been carried out."""


class Client:
    def __init__(self, url: str, token: str = "", *, timeout: float = 10) -> None:
        try:
            parts = urlsplit(url.strip())
            if parts.scheme not in ("http", "https") or not parts.hostname:
                raise ValueError
            secure = parts.scheme == "https"
            kind = http.client.HTTPSConnection if secure else http.client.HTTPConnection
            port = parts.port or kind.default_port
            self._connection = kind(parts.hostname, port, timeout=timeout)
        except (ValueError, http.client.InvalidURL):
            raise LauncherError(
                f'"{url}" is not a server\'s address. Give the one that "hitfire serve" prints, '
                "with http:// or https:// in front."
            ) from None
        if not (token.isascii() and token.isprintable()):
            raise LauncherError("The token holds characters that no token has. Copy it again.")
        self.url = f"{parts.scheme}://{parts.netloc}"
        self.token = token

    def post(self, path: str, message: dict[str, Any]) -> dict[str, Any]:
        """The server's answer. A refusal is a `LauncherError`, and all else is `Unreachable`."""
        headers = {"Content-Type": "application/json"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        try:
            self._connection.request("POST", path, json.dumps(message).encode(), headers)
            response = self._connection.getresponse()
            body = response.read(_MAX_REPLY)
        except (OSError, http.client.HTTPException) as error:
            self.close()
            raise Unreachable(f"{self.url} does not answer ({error}).") from error
        try:
            answer = json.loads(body)
        except (ValueError, RecursionError):
            answer = None
        if isinstance(answer, dict) and response.status < 300:
            return answer
        self.close()
        if isinstance(answer, dict) and 400 <= response.status < 500 and response.status != 429:
            detail, code = answer.get("detail", answer), answer.get("code", "invalid")
            raise LauncherError(str(detail), code=str(code), status=response.status)
        raise Unreachable(f"{self.url} answered {response.status}, not as Hitfire does.")

    def close(self) -> None:
        self._connection.close()
