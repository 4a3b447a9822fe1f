"""Runs a command in a Windows console, and presses Ctrl-C there once a byte comes in."""

import ctypes
import os
import subprocess
import sys
import threading


def press_ctrl_c():
    os.read(0, 1)
    kernel = ctypes.windll.kernel32
    kernel.FreeConsole()
    assert kernel.AttachConsole(command.pid)
    # As at a keyboard, every process of the console gets it. This one ignores it.
    assert kernel.SetConsoleCtrlHandler(None, True)
    assert kernel.GenerateConsoleCtrlEvent(0, 0)


streams = {"stdin": subprocess.PIPE, "stdout": sys.stdout, "stderr": sys.stderr}
command = subprocess.Popen(sys.argv[1:], creationflags=subprocess.CREATE_NO_WINDOW, **streams)
threading.Thread(target=press_ctrl_c, daemon=True).start()
os._exit(command.wait())
