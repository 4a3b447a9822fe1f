"""House, uploaded and remote bots at a table with real cards."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.bots import ready_bot
from tests.support.operated import HAND, Operator
from tests.support.tables import assert_consistent, fresh
from tournaments.bots.presence import running_seats
from tournaments.bots.uploads import register_remote
from tournaments.matches import bot_turns, downtime
from tournaments.matches.models import Match, SeatLog
from tournaments.rounds.forfeits import no_show
from tournaments.sheet.changes import Return
from tournaments.sheet.corrections import make_change
from tournaments.turns import Answer
from workers.waking import wake_matches

RED_1, RED_2 = ({"do": "play", "card": card} for card in HAND[:2])


@pytest.fixture
def far(olga):
    """A remote bot that is to move."""
    register_remote(author=olga, name="far")
    operator = Operator(olga, bot="olga/far")
    operator.deal(first=0)
    return operator


def fetch(operator, after=None):
    return bot_turns.offer(match=operator.match, seat=operator.bot, after=after)


def reply(operator, turn, move):
    return bot_turns.answer(match=operator.match, seat=operator.bot, turn=turn.id, move=move)


def run_out(operator):
    Match.objects.filter(id=operator.match.id).update(due_at=timezone.now())
    return operator.look()["answer"]


def test_the_operator_cannot_choose_for_the_bot(operator):
    operator.play("red-7", "red-9")
    assert operator.post(**RED_2).status_code == 409
    assert fresh(operator.match).due_at is None


def test_an_answer_for_a_table_that_has_moved_on_is_dropped(operator):
    operator.play("red-7")
    operator.post(do="play", card="red-9")
    question = operator.match.sort.wake(operator.match)
    operator.table["version"] += 1
    operator.table = operator.post(do="undo").json()
    operator.post(do="play", card="green-7")
    said = Answer(RED_1)
    bot_turns.answer_question(match=operator.match, turn=question.turn, said=said)
    assert operator.look()["answer"]["move"]["card"].startswith("green")


def test_an_uploaded_bot_plays_from_its_view_and_keeps_its_log(olga):
    source = "def choose(view, legal):\n    print(view['top'])\n    return legal[1]\n"
    ready_bot(olga, source=source)
    operator = Operator(olga, bot="olga/mine")
    assert operator.deal(first=0)["answer"]["move"] == RED_2
    assert SeatLog.objects.get().text == "[game 1, move 1] red-5\n"


def test_a_remote_bot_gets_its_turn_again_and_no_second_try_after_an_undo(far):
    turn = fetch(far)
    assert fetch(far) == turn
    assert (turn.view["hand"], turn.events[0]["type"]) == (far.table["view"]["hand"], "deal")
    assert reply(far, turn, {**RED_2, "color": "\0"})
    assert not reply(far, turn, RED_1)
    far.do("bot")
    assert (far.do("undo")["answer"]["move"], fetch(far)) == (RED_2, None)


def test_a_remote_bot_that_comes_back_is_told_the_time_that_is_left(far):
    assert fetch(far).ms == 1000
    Match.objects.filter(id=far.match.id).update(due_at=timezone.now() + timedelta(seconds=0.9))
    assert fetch(far).ms <= 400


def test_a_remote_bot_gets_what_is_new_and_after_an_undo_the_game_anew(far):
    reply(far, first := fetch(far), RED_1)
    far.do("bot")
    far.play("red-7", "red-9")
    second = fetch(far, first.seq)
    assert [event["card"] for event in second.events] == ["red-1", "red-7", "red-9"]
    far.do("undo")
    far.play("red-8")
    assert not reply(far, second, RED_2)
    events = fetch(far, second.seq).events
    assert [event.get("card") for event in events] == [None, "red-1", "red-7", "red-8"]


def test_a_remote_bot_is_seated_until_it_forfeits_and_again_when_it_is_back(far, olga):
    bot = register_remote(author=olga, name="far")
    no_show(match=far.match, seat=far.bot, by=olga)
    assert (running_seats(bot), fetch(far)) == ([], None)
    make_change(match=far.match, change=Return(far.bot), by=olga)
    assert [seat.index for seat in running_seats(bot)] == [far.bot]
    assert RED_1 in fetch(far).legal


def test_a_remote_bot_picks_a_slot(olga):
    register_remote(author=olga, name="far")
    operator = Operator(olga, bot="olga/far", edition="blast")
    operator.deal(first=0)
    reply(operator, fetch(operator), {"do": "hit", "slot": 2})
    assert operator.do("bot")["need"]["slot"] == 2


def test_a_remote_bot_that_was_away_can_be_asked_again(far):
    assert run_out(far)["fault"] == "disconnect"
    far.do("ask")
    fetch(far)
    assert run_out(far)["fault"] == "timeout"
    far.do("ask")
    reply(far, fetch(far), RED_1)
    far.do("bot")
    assert "fault" not in far.told


def test_a_fault_plays_the_fallback_move_and_the_third_forfeits(far):
    for junk in (RED_1 | {"card": "wild"}, 7):
        reply(far, fetch(far), junk)
        assert far.look()["answer"]["fault"] == "illegal"
        assert far.post(do="ask").status_code == 409
        far.do("bot")
        far.do("correct", seat=far.bot)
    assert far.told.count("fault") == 2
    assert run_out(far)["forfeits"]
    assert far.post(do="bot").status_code == 409
    assert far.do("forfeit")["out"] == [far.bot]
    assert SeatLog.objects.get().faults == ["illegal", "illegal", "disconnect"]
    far.win(100)
    far.do("score")
    assert_consistent(far.tournament)


def test_a_remote_bot_gets_time_to_start_up_three_times_a_match(far):
    allowed = []
    for _ in range(5):
        fetch(far)
        match = fresh(far.match)
        allowed.append((match.due_at - match.operation.fetched_at).total_seconds())
        run_out(far)
        far.do("ask")
    assert allowed == [11.5, 11.5, 11.5, 1.5, 1.5]


@pytest.mark.parametrize("fetched", [False, True])
def test_a_remote_bot_loses_no_time_while_the_service_is_down(time, far, fetched):
    downtime.beat()
    Match.objects.update(time_limit=600)
    if fetched:
        fetch(far)
    time.passes(120, down=True)
    wake_matches([far.match.id])
    time.passes(5)
    turn = fetch(far)
    assert (turn.ms, reply(far, turn, turn.legal[0])) == (1000, True)
    assert far.look()["answer"]["fault"] is None
    assert fresh(far.match).clock.time_left == pytest.approx(475)
