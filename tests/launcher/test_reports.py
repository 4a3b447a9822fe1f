import time
from datetime import timedelta

import pytest
from django.utils import timezone

from launcher import commands, protocol, registry, reports
from launcher.errors import LauncherError


def send(unit, *batch, boot="a", **fields):
    sync = protocol.read_sync({"boot": boot, "reports": list(batch), **fields})
    receipt = reports.receive(unit=unit, sync=sync)
    unit.refresh_from_db()
    return receipt


def press(seq, cards=0, **fields):
    return {"seq": seq, "kind": "press", "cards": cards, **fields}


def statuses(receipt):
    return [result["status"] for result in receipt.results]


def test_a_report_that_is_sent_again_counts_once(unit):
    send(unit, press(1, 3))
    receipt = send(unit, press(1, 3), press(2), press(2))
    assert statuses(receipt) == ["duplicate", "stored", "duplicate"]
    assert unit.presses == 2


def test_a_backlog_counts_in_the_order_of_its_presses(unit):
    receipt = send(unit, press(1, 4), press(8, 3, boot="old"), press(7, 2, boot="old"))
    assert [report.cards for report in receipt.presses] == [2, 3, 4]


def test_reports_after_a_reboot_are_not_taken_for_duplicates(unit):
    send(unit, press(1), boot="a")
    assert statuses(send(unit, press(1), boot="b")) == ["stored"]
    assert unit.presses == 2


def test_an_overtaken_jam_does_not_stop_a_unit_that_is_clear_again(unit):
    send(unit, {"seq": 5, "kind": "clear"}, boot="b")
    send(unit, {"seq": 4, "kind": "jam"}, {"boot": "a", "seq": 9, "kind": "empty"}, boot="b")
    assert unit.problem == ""
    send(unit, {"seq": 6, "kind": "jam"}, boot="b")
    assert unit.condition(timezone.now()).state == "needs-attention"


@pytest.mark.parametrize(
    ("report", "cause"),
    [
        (press(1, 2.5), '"cards" is 2.5, but it must be a whole number'),
        ({"seq": 1, "kind": "battery", "percent": float("inf")}, '"percent" is Infinity'),
        (press(1, -1), '"cards" is -1'),
        (press(1, "3"), '"cards" is "3"'),
        (press(1, True), '"cards" is true'),
        (press(1, float("nan")), '"cards" is NaN'),
        (press(1, hit="a\x00b"), '"hit" is'),
        (press(2**40), '"seq" is'),
        ({"seq": 1, "kind": "pres"}, 'did you mean "press"'),
        ({"seq": 1, "kind": "\ud800\x00"}, "Unknown kind"),
        ({"seq": 1, "kind": "battery", "percent": 101}, '"percent" is 101'),
        ({"kind": "jam"}, '"seq" is missing'),
        ([], "JSON object"),
    ],
)
def test_a_bad_report_is_refused_alone(unit, report, cause):
    receipt = send(unit, report, press(2, 12.0))
    assert statuses(receipt) == ["rejected", "stored"]
    assert cause in receipt.results[0]["error"]
    assert unit.presses == 1


@pytest.mark.parametrize(("sent", "kept"), [(84.6, 85), (100.4, 100), (-0.3, 0)])
def test_a_percentage_is_rounded(unit, sent, kept):
    assert statuses(send(unit, {"seq": 1, "kind": "battery", "percent": sent})) == ["stored"]
    assert unit.battery == kept


def test_too_many_cards_are_a_press_with_no_count(unit):
    receipt = send(unit, press(1, 13), press(2, 70_000))
    assert (statuses(receipt), receipt.presses, unit.presses) == (["stored"] * 2, [], 2)
    assert "counted 70000 cards" in unit.log.first().text
    assert reports.tally(unit).shots == 0
    with pytest.raises(LauncherError, match="at most 12"):
        reports.tap(unit=unit, report={"kind": "press", "cards": 13}, by="vera")


def test_any_count_of_a_blaster_says_that_it_fired(unit):
    unit.model = "blaster"
    unit.save()
    assert [report.cards for report in send(unit, press(1, 15)).presses] == [12]


@pytest.mark.parametrize("skew", [-time.time() + 100, 86_400 * 365], ids=["1970", "next year"])
def test_a_wrong_clock_is_named_and_corrected(unit, skew):
    clock = time.time() + skew
    receipt = send(unit, press(1, at=clock - 90), press(2, at=10**400), clock=clock)
    assert "clock is" in receipt.warnings[0]
    first, second = receipt.presses
    assert (second.at - first.at).total_seconds() > 89
    assert first.at > timezone.now() - timedelta(hours=1)


def test_an_oversized_batch_stores_nothing_and_blocks_nothing(unit):
    batch = [press(seq) for seq in range(1, 102)]
    with pytest.raises(LauncherError, match="at most 100 reports"):
        send(unit, *batch)
    assert set(statuses(send(unit, *batch[:100]))) == {"stored"}


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff\xfe{", b"[" * 60_000])
def test_a_body_that_is_no_object_is_refused(body):
    with pytest.raises(LauncherError, match="one JSON object"):
        protocol.read_body(body)


def test_staff_tap_what_a_connected_unit_would_report(venue):
    (manual,) = registry.add_units(venue=venue, model="original")
    for report in press(1, 4), {"kind": "battery", "percent": 15}, {"kind": "jam"}:
        reports.tap(unit=manual, report=report, by="sam")
    manual.refresh_from_db()
    assert (manual.presses, manual.battery) == (1, 15)
    assert manual.condition(timezone.now()).faults == ("jam",)
    assert [(line.text, line.by) for line in manual.log.all()] == [
        ("Jammed.", "sam"),
        ("Battery low: 15%.", "sam"),
    ]


def test_a_unit_cannot_lift_what_staff_flagged(unit):
    registry.set_aside(unit=unit, reason="cracked lid", by="sam")
    send(unit, {"seq": 1, "kind": "clear"})
    assert unit.condition(timezone.now()).faults == ("flag",)


def test_a_gap_in_the_reports_starts_a_new_run_of_presses(unit):
    send(unit, press(1, 2), press(2), press(4), press(5, 1), press(6, 1))
    assert reports.tally(unit).tries[:2] == [2, 0]


def test_a_command_is_sent_until_it_is_acknowledged_or_expires(unit):
    first, second = commands.identify(unit=unit), commands.identify(unit=unit)
    send(unit, {"seq": 1, "kind": "ack", "command": first.pk, "outcome": "done"})
    assert [c["id"] for c in commands.pending(unit=unit, hit=None, now=timezone.now())] == [
        second.pk
    ]
    assert commands.pending(unit=unit, hit=None, now=second.expires_at) == []


@pytest.mark.parametrize(("outcome", "issued"), [("done", 1), ("expired", 2), ("", 2)])
def test_a_hit_is_fired_again_only_if_it_surely_was_not(unit, outcome, issued):
    commands.fire(unit=unit, hit="1-1")
    commands.fire(unit=unit, hit="1-1")
    unit.commands.update(expires_at=timezone.now(), outcome=outcome)
    commands.fire(unit=unit, hit="1-1")
    assert unit.commands.count() == issued


def test_a_command_to_fire_is_withheld_once_its_hit_is_settled(unit):
    now = timezone.now()
    commands.fire(unit=unit, hit="1-1")
    assert len(commands.pending(unit=unit, hit="1-1", now=now)) == 1
    assert commands.pending(unit=unit, hit="1-2", now=now) == []
