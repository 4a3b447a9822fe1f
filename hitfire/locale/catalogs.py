"""Finds the messages that the source marks, and keeps the catalogs in step with them."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib
from django.conf import locale as djangos_locales

CATALOGS = Path(__file__).parent
DOMAINS = ("django", "djangojs")
_PACKAGES = ("api", "engine", "hitfire", "launcher", "tournaments", "workers")
_NO_MESSAGES = ("__pycache__", "firmware", "locale", "migrations", "starters", "*.so")


def extract() -> dict[str, polib.POFile]:
    """The messages of each domain. Django writes beside each template, so it works on a copy."""
    with tempfile.TemporaryDirectory() as folder:
        for name in _PACKAGES:
            ignore = shutil.ignore_patterns(*_NO_MESSAGES)
            shutil.copytree(CATALOGS.parents[1] / name, Path(folder, name), ignore=ignore)
        Path(folder, "locale").mkdir()
        command = [sys.executable, "-P", "-m", "django", "makemessages", "--locale=en", "-v0"]
        env = {name: value for name, value in os.environ.items() if "DJANGO" not in name}
        found = {}
        for domain in DOMAINS:
            options = ["--add-location=file", f"--domain={domain}"]
            subprocess.run([*command, *options], cwd=folder, env=env, check=True)
            found[domain] = polib.pofile(f"{folder}/locale/en/LC_MESSAGES/{domain}.po")
        return found


def refresh(locales: list[str]) -> dict[str, int]:
    """Returns how many messages each language still lacks."""
    missing = dict.fromkeys(locales, 0)
    for domain, messages in extract().items():
        for locale in locales:
            file = CATALOGS / locale / "LC_MESSAGES" / f"{domain}.po"
            catalog = polib.pofile(str(file), wrapwidth=0) if file.exists() else _new(locale)
            forms = int(catalog.metadata["Plural-Forms"].split(";")[0].split("=")[1])
            known = {entry.msgid_with_context: entry for entry in catalog}
            catalog[:] = [
                _merged(new, known.get(new.msgid_with_context), forms) for new in messages
            ]
            file.parent.mkdir(parents=True, exist_ok=True)
            catalog.save(str(file))
            catalog.save_as_mofile(str(file.with_suffix(".mo")))
            missing[locale] += len(catalog) - len(catalog.translated_entries())
    return missing


def _merged(message: polib.POEntry, old: polib.POEntry | None, forms: int) -> polib.POEntry:
    shared = ("msgctxt", "msgid", "msgid_plural", "comment", "occurrences")
    entry = polib.POEntry(**{name: getattr(message, name) for name in shared})
    entry.flags = list(message.flags)
    if old and old.msgid_plural == message.msgid_plural:
        entry.msgstr, entry.msgstr_plural = old.msgstr, old.msgstr_plural
        entry.tcomment = old.tcomment
        entry.flags += ["fuzzy"] if old.fuzzy else []
    elif message.msgid_plural:
        entry.msgstr_plural = dict.fromkeys(range(forms), "")
    return entry


def _new(locale: str) -> polib.POFile:
    """Django knows the plural forms of about a hundred languages."""
    djangos = Path(djangos_locales.__file__).parent / locale / "LC_MESSAGES" / "django.mo"
    known = polib.mofile(str(djangos)).metadata if djangos.exists() else {}
    catalog = polib.POFile(wrapwidth=0)
    catalog.metadata = {
        "Project-Id-Version": "Hitfire",
        "Language": locale,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": known.get("Plural-Forms", "nplurals=2; plural=(n != 1);"),
    }
    return catalog
