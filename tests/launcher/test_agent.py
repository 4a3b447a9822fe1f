"""The agent against the real store of reports, over a network that fails when told to."""

import subprocess
import sys
import time
from datetime import timedelta

import pytest
from django.utils import timezone
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockSPIDevice

from launcher import commands, protocol, reports
from launcher.agent.client import Client
from launcher.agent.core import Agent
from launcher.agent.memory import Memory
from launcher.agent.pins import WiredUnit
from launcher.agent.virtual import Habits, VirtualUnit
from launcher.agent.wiring import Wiring
from launcher.device.link import Unreachable
from launcher.errors import LauncherError
from tests.support.service import ROOT


class Network:
    def __init__(self, unit):
        self.unit = unit
        self.hit = None
        self.lose_answers = False
        self.delay = 0
        self.time = 0
        self.limit = protocol.MAX_REPORTS

    def post(self, path, message):
        if len(message["reports"]) > self.limit:
            raise protocol.too_large()
        now = timezone.now()
        receipt = reports.receive(unit=self.unit, sync=protocol.read_sync(message))
        if self.lose_answers:
            raise Unreachable("lost")
        self.time += self.delay
        self.unit.refresh_from_db()
        sent = commands.pending(unit=self.unit, hit=self.hit, now=now)
        return {"results": receipt.results, "hit": self.hit, "commands": sent, "state": "in-use"}


class Trigger:
    def __init__(self):
        self.fired = []

    def can_fire(self):
        return True

    def fire(self, hit):
        self.fired.append(hit)

    def show(self, *, owed):
        self.owed = owed


@pytest.fixture
def network(unit):
    return Network(unit)


def cards(unit):
    return list(unit.reports.filter(kind="press").order_by("id").values_list("cards", flat=True))


def order_to_fire(network, hit):
    network.hit = hit
    commands.fire(unit=network.unit, hit=hit)
    network.unit.commands.update(expires_at=timezone.now() + timedelta(hours=1))


def test_presses_outlast_an_outage_and_a_reboot_and_count_once_in_order(network, tmp_path):
    network.lose_answers = True
    agent = Agent(network, Memory(tmp_path / "unit"))
    for count in 1, 2, 3:
        agent.report("press", cards=count)
        agent.sync(Trigger())
    memory = Memory(tmp_path / "unit")
    rebooted = Agent(network, memory)
    rebooted.report("press", cards=4)
    network.lose_answers = False
    rebooted.sync(Trigger())
    assert cards(network.unit) == [1, 2, 3, 4]
    assert memory.oldest(1) == []


def test_neither_a_refused_report_nor_a_refused_batch_blocks_the_queue(network):
    network.limit = 3
    agent = Agent(network, Memory())
    for count in range(-1, 13):
        agent.report("press", cards=count)
    while agent.sync(Trigger()) == 0:
        pass
    assert cards(network.unit) == list(range(13))


def test_a_command_that_arrives_late_is_dropped(network):
    order_to_fire(network, "1-1")
    network.delay = 3601
    agent, trigger = Agent(network, Memory(), timer=lambda: network.time), Trigger()
    agent.sync(trigger)
    agent.sync(trigger)
    assert trigger.fired == []
    assert network.unit.commands.get().outcome == "expired"


def test_nothing_fires_twice_for_one_hit_even_across_a_reboot(network):
    memory, trigger = Memory(), Trigger()
    order_to_fire(network, "1-1")
    Agent(network, memory).sync(trigger)
    first = network.unit.commands.get()
    network.unit.commands.create(do="fire", hit="1-1", expires_at=first.expires_at)
    Agent(network, memory).sync(trigger)
    assert trigger.fired == ["1-1"]


def test_a_command_counts_whose_id_an_earlier_database_had_used(network):
    agent, trigger = Agent(network, Memory()), Trigger()
    order_to_fire(network, "1-1")
    agent.sync(trigger)
    agent.sync(trigger)
    network.hit = "2-1"
    network.unit.commands.update(hit="2-1", outcome="")
    agent.sync(trigger)
    assert trigger.fired == ["1-1", "2-1"]


def test_a_command_that_is_repeated_during_a_backlog_is_acknowledged_once(network):
    agent, trigger = Agent(network, Memory()), Trigger()
    for _ in range(2 * protocol.MAX_REPORTS):
        agent.report("press", cards=0)
    order_to_fire(network, "1-1")
    while agent.sync(trigger) == 0:
        pass
    assert (trigger.fired, network.unit.reports.filter(kind="ack").count()) == (["1-1"], 1)


def test_only_the_first_press_names_the_owed_hit(network):
    network.hit = "1-1"
    agent = Agent(network, Memory())
    agent.sync(Trigger())
    assert [agent.claim_hit(), agent.claim_hit()] == ["1-1", None]


def test_a_board_that_moves_to_another_unit_leaves_its_backlog_behind():
    memory = Memory()
    memory.set(unit="1")
    memory.queue({"seq": 1})
    memory.set(unit="2")
    assert memory.oldest(5) == []


def test_a_virtual_units_mishaps_lose_and_double_nothing(network):
    memory = Memory()
    memory.set(model="modern")
    virtual = VirtualUnit(network, memory, Habits(jams=0.2, drain=3, outage=0, reaction=0), "seed")
    for hit in range(60):
        network.hit = f"1-{hit}"
        if hit % 7 == 0:
            virtual.drop_out()
        if hit % 11 == 0:
            virtual.reboot()
        while not network.unit.reports.filter(hit=network.hit).exists():
            virtual.step()
    virtual.step()
    assert (network.unit.presses, sum(cards(network.unit))) == (60, virtual.cards)
    log = " ".join(network.unit.log.values_list("text", flat=True))
    assert all(word in log for word in ("Jammed", "Battery low", "New batteries"))


@pytest.mark.parametrize("url", ["", "127.0.0.1:8000", "ftp://127.0.0.1", "http://127.0.0.1:port"])
def test_an_address_that_is_none_is_refused(url):
    with pytest.raises(LauncherError, match="not a server's address"):
        Client(url)


def test_the_manual_shows_the_systemd_unit_that_is_shipped():
    shipped = (ROOT / "launcher/agent/hitfire-device.service").read_text()
    assert f"```ini\n{shipped}```" in (ROOT / "docs/device-agent.md").read_text()


def test_the_agent_and_the_protocol_import_no_django():
    modules = "hitfire.cli.commands.device, launcher.agent.pins, launcher.choice"
    check = f"import sys, {modules}; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@pytest.fixture
def pins():
    Device.pin_factory = MockFactory()
    yield Device.pin_factory.pin
    Device.pin_factory.close()
    Device.pin_factory = None


@pytest.fixture
def wire(network, pins):
    units = []

    def wire(**options):
        agent = Agent(network, Memory())
        units.append(WiredUnit(agent, Wiring(pulse=0, settle=0.05, jam=0.1, **options)))
        agent.sync(units[0])

        def until(condition):
            deadline = time.monotonic() + 60
            while not condition():
                assert time.monotonic() < deadline
                time.sleep(0.01)
                agent.sync(units[0])

        return units[0], until

    yield wire
    units[0].close()


def test_a_wired_unit_counts_the_cards_of_a_press_and_a_stuck_one_too(network, pins, wire):
    network.hit = "1-1"
    wired, until = wire()
    assert pins(23).state
    # Holding the lock keeps a busy machine from ending the count between two cards.
    with wired._lock:
        pins(17).drive_low()
        for _ in range(2):
            pins(27).drive_low()
            pins(27).drive_high()
        pins(27).drive_low()
    until(lambda: network.unit.problem == "jam")
    assert list(network.unit.reports.filter(kind="press").values_list("cards", "hit")) == [
        (3, "1-1")
    ]
    assert not pins(23).state
    assert not wired.can_fire()
    pins(27).drive_high()
    until(lambda: network.unit.problem == "")


def test_a_command_to_fire_closes_the_relay_once(network, pins, wire):
    _, until = wire()
    order_to_fire(network, "1-1")
    until(lambda: network.unit.presses)
    assert [state.state for state in pins(22).states] == [False, True, False]
    assert network.unit.reports.get(kind="press").hit == "1-1"


def test_an_open_tray_switch_is_an_empty_tray(network, pins, wire):
    _, until = wire(tray=24)
    until(lambda: network.unit.problem == "empty")
    pins(24).drive_low()
    until(lambda: network.unit.problem == "")
    assert network.unit.log.filter(text="Ran out of cards.").count() == 1


class Converter(MockSPIDevice):
    """An MCP3008 that reads 2 V: a start bit and four of address in, two idle and ten out."""

    def on_bit(self):
        if self.rx_buf[-5:] == [1, 1, 0, 0, 0] and not self.tx_buf:
            self.tx_word(620, 12)


@pytest.mark.filterwarnings("ignore::gpiozero.exc.SPIWarning")
def test_four_volts_are_half_a_battery(network, pins, wire):
    with Converter(11, 10, 9, 8):
        _, until = wire(battery=True)
        until(lambda: network.unit.battery is not None)
    assert network.unit.battery == 50
