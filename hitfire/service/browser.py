"""Opens a page for whoever has started the service, if they sit at this machine's screen."""

import os
import sys
import threading
import webbrowser
from collections.abc import Mapping


def show(url: str) -> None:
    if sys.stdout.isatty() and has_screen(sys.platform, os.environ):
        # Some browsers are waited for until they close.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def has_screen(system: str, variables: Mapping[str, str]) -> bool:
    """A container has none, and without one Linux would start a text browser in our terminal."""
    if variables.get("SSH_CONNECTION"):
        return False
    display = variables.get("DISPLAY") or variables.get("WAYLAND_DISPLAY")
    return system in ("win32", "darwin") or bool(display)
