"""Requests that arrive together, each on a connection of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection

from tests.support import officials
from tests.support.phones import version
from tests.support.service import wait_for
from tournaments.bots.models import Usage
from tournaments.errors import Conflict
from tournaments.phones import casual, moves
from tournaments.phones.rematch import rematch
from workers import waking
from workers.waking import wake_matches

pytestmark = pytest.mark.django_db(transaction=True)


def together(*calls):
    """Each call's result, or "refused"."""
    line = threading.Barrier(len(calls))

    def run(call):
        line.wait()
        try:
            return call()
        except Conflict:
            return "refused"
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def moving(table, seat, **move):
    match = table.match
    return lambda: moves.make_move(match=match, seat=seat, move=move)


def test_of_moves_for_one_turn_one_is_applied_and_its_twin_gets_the_same_answer(sit):
    table = sit("", "")
    table.arrange(["red-1 red-2 red-3", "blue-1 blue-2"])
    turn, cards = table.live.wait.id, ["red-1", "red-2"] * 2
    answers = together(*(moving(table, 0, id=turn, do="play", card=card) for card in cards))
    assert len(table.events("play")) == 1
    assert answers.count("refused") == 2
    assert answers[:2] == answers[2:]


def test_two_people_and_a_bot_who_catch_at_once_give_one_penalty(sit, time):
    table = sit("", "", "", "random")
    table.arrange(["red-1 red-2", "blue-1 blue-2", "blue-3 blue-4", "blue-6 blue-7"])
    table.move(0, do="play", card="red-1")
    catch = {"id": table.state(1)["lapse"]["id"], "do": "catch", "target": 0}
    time.passes(2)
    together(moving(table, 1, **catch), moving(table, 2, **catch), lambda: wake_matches([table.id]))
    assert (len(table.events("catch")), len(table.events("hit"))) == (1, 2)


def test_a_move_a_timeout_and_a_forfeit_at_once_take_one_turn(sit, time):
    table = sit("", "", "")
    table.arrange(["red-1 red-2 red-3", "blue-1 blue-2", "blue-3 blue-4"])
    move, match = moving(table, 0, id=table.live.wait.id, do="play", card="red-1"), table.match
    time.passes(30)
    together(move, lambda: wake_matches([table.id]), lambda: officials.forfeit(match=match, seat=2))
    assert len(table.events("play")) == 1
    assert table.match.result["forfeited"] == [2]


def test_two_friends_do_not_get_the_one_free_seat(time):
    match = casual.set_up(name="", rules={}, bots=[], friends=1, address="").match
    invite = match.casual.invite
    seats = together(*[lambda: casual.join(match=match, invite=invite, name="")] * 2)
    assert seats.count("refused") == 1


def test_a_slow_uploaded_bot_holds_up_no_other_table_and_is_asked_once(sit, time, monkeypatch):
    asked, may_answer, ask = [], threading.Event(), waking.ask

    def slowly(spec, **question):
        if spec.source:
            asked.append(spec.name)
            may_answer.wait(60)
        return ask(spec, **question)

    monkeypatch.setattr(waking, "ask", slowly)
    upload = version("uploaded", "def choose(view, legal):\n    return legal[0]\n", "mine.py")
    slow, quick = sit(upload, ""), sit("offensive", "")
    for table in (slow, quick):
        table.arrange(["red-1 red-2 red-3", "blue-1 blue-2"])
    time.passes(4)
    wake_matches([slow.id, quick.id, slow.id], aside=True)
    assert (len(slow.events("play")), len(quick.events("play"))) == (0, 1)
    may_answer.set()
    wait_for(lambda: slow.events("play"))
    for thread in threading.enumerate():
        if "_ask_aside" in thread.name:
            thread.join()
    assert asked == ["mine.py"]
    assert Usage.objects.get().author == upload.bot.author


def test_friends_who_ask_for_a_rematch_together_get_one_match(time):
    match = casual.set_up(name="", rules={}, bots=[], friends=1, address="").match
    casual.join(match=match, invite=match.casual.invite, name="")
    moves.resign(match=match, seat=0)
    asks = [partial(rematch, match=match, seat=seat, address="") for seat in (0, 0, 1)]
    seats = together(*asks)
    assert {seat.match_id for seat in seats} == {seats[0].match_id}
    assert seats[0].key == seats[1].key != seats[2].key
