"""Whether this install has what the sandbox is made of. Some systems cannot have it."""

from importlib.util import find_spec

from django.utils.translation import gettext as _

from tournaments.errors import Conflict

_MODULES = {"componentize_py": "componentize-py", "wasmtime": "wasmtime"}


def missing_packages() -> list[str]:
    return [package for module, package in _MODULES.items() if not find_spec(module)]


def require_sandbox() -> None:
    """Without it, an upload would wait for its trial for ever."""
    if missing := missing_packages():
        raise Conflict(
            _(
                "This server cannot run uploaded bots, because its sandbox is not installed "
                "(missing: %(packages)s). Run your bot on your own computer with "
                "hitfire bot connect instead."
            )
            % {"packages": ", ".join(missing)},
            key="file",
        )
