from tests.engine.tables import HIT, hits, play, refused, table


def lapse(hands="r1 r2 | r3 g1 g2 | y1 y2 y3", card="r1", **options):
    match = table(hands, **options)
    play(match, card)
    assert match.lapsed == 0
    return match


def test_a_legal_move_that_obliges_a_call_carries_it():
    match = table("r-da r1 b5 | g1")
    assert [move.get("uno") for move in match.legal_moves()] == [None, True, None]
    match.apply(match.legal_moves()[1])
    assert match.lapsed is None


def test_a_needless_call_is_ignored():
    match = table("r1 r2 r3 | g1")
    play(match, "r1", uno=True)
    assert match.take_events() == [{"type": "play", "seat": 0, "card": "red-1"}]


def test_a_trade_obliges_nobody():
    match = table("r-trade b1 | g1 | y1", edition="attack-original")
    play(match, "r-trade", target=1)
    assert match.lapsed is None


def test_being_caught_costs_two_hits_and_changes_nobodys_turn():
    match = lapse()
    match.catch(2, 0)
    assert match.owed.why == "uno"
    assert (hits(match, 1), match.seat) == ([0, 0], 1)


def test_one_lapse_costs_one_penalty_however_many_catch_it():
    match = lapse()
    match.catch(2, 0)
    refused(match, lambda: match.catch(1, 0))
    assert hits(match) == [0, 0]
    refused(match, lambda: match.catch(2, 0))


def test_a_late_call_closes_the_lapse():
    match = lapse()
    refused(match, lambda: match.call_uno(1))
    refused(match, lambda: match.catch(0, 0))
    refused(match, lambda: match.catch(0, 1))
    match.call_uno(0)
    refused(match, lambda: match.catch(1, 0))


def test_the_next_turn_that_is_taken_closes_the_lapse():
    match = lapse()
    play(match, "r3")
    refused(match, lambda: match.catch(2, 0))
    match = lapse("r1 r2 | g3")
    match.apply(HIT)
    assert match.lapsed is None


def test_a_lost_turn_leaves_it_open_and_the_cards_hits_come_first():
    match = lapse("r-hit2 r2 | g1 | y1", "r-hit2")
    assert "come before a catch" in refused(match, lambda: match.catch(2, 0))
    assert hits(match) == [1, 1]
    match.catch(1, 0)
    assert (hits(match), match.seat) == ([0, 0], 2)
