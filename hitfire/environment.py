"""Reads settings from the environment, strictly, and keeps the data folder."""

import os
import re
import secrets
from email.utils import parseaddr
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from django.conf.locale import LANG_INFO
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def number(name: str, default: float) -> float:
    if not text(name):
        return default
    try:
        value = float(text(name))
    except ValueError:
        value = 0
    if not 0 < value < float("inf"):
        raise ImproperlyConfigured(f'{name} is "{text(name)}", but it must be a number above 0.')
    return value


def choice(name: str, *choices: str) -> str:
    """The first choice is the default."""
    value = text(name).lower() or choices[0]
    if value not in choices:
        raise ImproperlyConfigured(f'{name} is "{text(name)}". Accepted: {", ".join(choices)}.')
    return value


def url(name: str, *schemes: str) -> str:
    value = text(name)
    if value and not value.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must start with {starts}.")
    try:
        _ = urlsplit(value).port
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} is not a valid address: check its port.") from error
    return value


def languages(folders: list[Path]) -> list[tuple[str, str]]:
    """English and each language that has a catalog, with the name that its speakers give it."""
    catalogs = [file for folder in folders for file in folder.glob("*/LC_MESSAGES/django.mo")]
    codes = {file.parents[1].name.lower().replace("_", "-") for file in catalogs} | {"en"}
    names = {code: str(LANG_INFO.get(code, {}).get("name_local", code)) for code in sorted(codes)}
    return [(code, name[0].upper() + name[1:]) for code, name in names.items()]


def redis_url() -> str:
    """Celery checks no certificate unless the address says so."""
    value = url("REDIS_URL", "redis", "rediss")
    if not value.startswith("rediss://"):
        return value
    parts = urlsplit(value)
    options = {"ssl_cert_reqs": "required", **dict(parse_qsl(parts.query))}
    options.setdefault("ssl_check_hostname", str(options["ssl_cert_reqs"] != "none").lower())
    return parts._replace(query=urlencode(options)).geturl()


def mail_server() -> dict[str, Any]:
    """Django's settings for the server that SMTP_URL names, if it names one."""
    ports = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
    if not (value := url("SMTP_URL", *ports)):
        return {}
    parts, sender = urlsplit(value), text("HITFIRE_EMAIL_FROM")
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.fragment:
        raise ImproperlyConfigured(
            "SMTP_URL must look like smtp://user:password@host:587. In the user and the password, "
            "write @ as %40, / as %2F, ? as %3F and # as %23."
        )
    if not unquote(parts.netloc.rpartition("@")[0]).isascii():
        raise ImproperlyConfigured("The user and the password in SMTP_URL must be ASCII.")
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(sender)[1]):
        raise ImproperlyConfigured("With SMTP_URL, set HITFIRE_EMAIL_FROM to the sender's address.")
    return {
        "EMAIL_HOST": parts.hostname,
        "EMAIL_PORT": parts.port or ports[parts.scheme],
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_TLS": parts.scheme == "smtp",
        "EMAIL_USE_SSL": parts.scheme == "smtps",
        "DEFAULT_FROM_EMAIL": sender,
    }


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(one, strict=False) for one in text(name).replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"{name} takes addresses and networks, such as 10.0.0.0/8, with commas: {error}."
        ) from error


def data_folder() -> Path:
    folder = Path(text("HITFIRE_DATA") or user_data_path("hitfire", False)).expanduser().resolve()
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be made ({error.strerror}): set HITFIRE_DATA."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """SECRET_KEY, or a key that is made once and kept in the data folder."""
    if text("SECRET_KEY"):
        return text("SECRET_KEY")
    path = folder / "secret-key"
    try:
        if not path.exists():
            draft = folder / f"secret-key.{os.getpid()}"
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(48))
            try:
                # Unlike a rename, a link fails when another process got there first.
                os.link(draft, path)
            except OSError:
                if not path.exists():
                    draft.replace(path)
            draft.unlink(missing_ok=True)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be written ({error.strerror}): set HITFIRE_DATA."
        ) from error
