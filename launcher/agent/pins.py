"""A unit wired to a Raspberry Pi. docs/device-agent.md has the wiring."""

import threading
import time
from contextlib import ExitStack
from dataclasses import dataclass

from gpiozero import LED, MCP3008, Button, OutputDevice

from launcher.agent.core import Agent

# Three alkaline cells, from fresh to too weak for the motor, read through a divider that halves.
_FULL_VOLTS = 4.7
_FLAT_VOLTS = 3.3
_VOLTS_AT_FULL_SCALE = 6.6
_BATTERY_STEP = 3
_TICK = 0.02


@dataclass(frozen=True)
class Wiring:
    """BCM pin numbers, and times in seconds."""

    button: int = 17
    sensor: int = 27
    relay: int = 22
    light: int = 23
    tray: int | None = None
    battery: bool = False
    pulse: float = 0.2
    settle: float = 1.0
    jam: float = 2.0


class WiredUnit:
    """Counts the cards that break the beam after a press, until the slot has been quiet a while."""

    def __init__(self, agent: Agent, wiring: Wiring) -> None:
        self._agent = agent
        self._wiring = wiring
        self._lock = threading.RLock()
        self._counting = False
        self._hit: str | None = None
        self._cards = 0
        self._last_edge = time.monotonic()
        self._condition = ""
        self._percent: int | None = None
        self._battery_due = 0.0
        self._blinks_until = 0.0
        self._stop = threading.Event()
        with ExitStack() as parts:
            self._button = parts.enter_context(Button(wiring.button, bounce_time=0.02))
            self._sensor = parts.enter_context(Button(wiring.sensor))
            self._relay = parts.enter_context(OutputDevice(wiring.relay, initial_value=False))
            self._light = parts.enter_context(LED(wiring.light))
            self._tray = None if wiring.tray is None else parts.enter_context(Button(wiring.tray))
            self._cells = parts.enter_context(MCP3008(channel=0)) if wiring.battery else None
            self._parts = parts.pop_all()
        self._button.when_pressed = self._pressed
        self._sensor.when_pressed = self._card_seen
        self._sensor.when_released = self._card_gone
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def can_fire(self) -> bool:
        return not self._counting and self._condition not in ("jam", "empty")

    def fire(self, hit: str) -> None:
        with self._lock:
            self._begin(hit)
        self._relay.on()
        try:
            time.sleep(self._wiring.pulse)
        finally:
            self._relay.off()

    def identify(self) -> None:
        self._blinks_until = time.monotonic() + 10
        self._light.blink(on_time=0.25, off_time=0.25, n=20)

    def show(self, *, owed: bool) -> None:
        if time.monotonic() >= self._blinks_until:
            self._light.value = owed

    def close(self) -> None:
        self._stop.set()
        self._watcher.join()
        self._parts.close()

    def _pressed(self) -> None:
        with self._lock:
            # The relay closes the button's own contacts, so its press is seen here too.
            if self._relay.is_active:
                return
            self._begin(self._agent.claim_hit())
        self.show(owed=False)

    def _begin(self, hit: str | None) -> None:
        self._finish()
        self._counting, self._hit, self._cards = True, hit, 0
        self._last_edge = time.monotonic()

    def _finish(self) -> None:
        if self._counting:
            self._counting = False
            self._agent.report("press", cards=self._cards, hit=self._hit)

    def _card_seen(self) -> None:
        with self._lock:
            self._cards += 1
            self._last_edge = time.monotonic()

    def _card_gone(self) -> None:
        self._last_edge = time.monotonic()

    def _watch(self) -> None:
        while not self._stop.wait(_TICK):
            with self._lock:
                self._look()

    def _look(self) -> None:
        blocked = self._sensor.is_pressed
        quiet = time.monotonic() - self._last_edge
        if quiet >= (self._wiring.jam if blocked else self._wiring.settle):
            self._finish()
        if self._counting:
            return
        if blocked and quiet >= self._wiring.jam:
            condition = "jam"
        else:
            condition = "empty" if self._tray and not self._tray.is_pressed else "clear"
        if condition != self._condition:
            self._condition = condition
            self._agent.report(condition)
        # The cells sag while the motor runs, so they are read only between presses.
        if self._cells and time.monotonic() >= self._battery_due:
            self._battery_due = time.monotonic() + 30
            self._report_battery(self._cells.value * _VOLTS_AT_FULL_SCALE)

    def _report_battery(self, volts: float) -> None:
        share = (volts - _FLAT_VOLTS) / (_FULL_VOLTS - _FLAT_VOLTS)
        percent = round(100 * min(max(share, 0), 1))
        if self._percent is None or abs(percent - self._percent) >= _BATTERY_STEP:
            self._percent = percent
            self._agent.report("battery", percent=percent)
