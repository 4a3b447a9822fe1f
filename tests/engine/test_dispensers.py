"""The launcher, the blaster, and running out of cards."""

from collections import Counter

import pytest

from engine import Match, Rules, dispensers
from engine.cards import WILD
from engine.holding import Hand
from engine.profiles import PROFILES
from engine.turns import TURN_LIMIT
from tests.engine.tables import HIT, cards, counts, hits, play, refused, table

BLAST = {"edition": "blast"}
OLD = {"edition": "attack-original"}


def many_hits(options, number):
    """Each hit's place since the last shot, from 1, and how many cards it gave."""
    match = Match(Rules(options), ["", ""], "odds")
    state, since = match.state, 0
    state.presses, state.slots = 0, [-1] * 4
    for _ in range(number):
        state.hands[0], state.pile, state.events = Hand(), [WILD] * 12, None
        dispensers.owe(state, 0)
        since += 1
        yield since, state.hands[0].size
        since = 0 if state.hands[0].size else since


def chances(made):
    tries, shots = Counter(n for n, _ in made), Counter(n for n, got in made if got)
    return [shots[n] / tries[n] for n in sorted(tries)]


@pytest.mark.parametrize(
    ("profile", "weights"),
    [
        ("original", [36, 44, 40, 28, 18, 12, 8, 6, 4, 2, 1, 1]),
        ("modern", [10, 16, 28, 32, 32, 28, 20, 14, 8, 6, 3, 3]),
    ],
)
def test_a_simulated_launcher_follows_its_profile(profile, weights):
    assert list(PROFILES[profile].weights) == weights
    made = list(many_hits({"profile": profile}, 20_000))
    assert chances(made) == pytest.approx([0.21, 0.11, 0.54, 1], abs=0.02)
    sizes = Counter(got for _, got in made if got)
    shares = [sizes[size] / sizes.total() for size in range(1, 13)]
    assert shares == pytest.approx([weight / 200 for weight in weights], abs=0.015)


def test_the_blasters_odds_rise_and_it_gives_all_that_it_holds():
    made = list(many_hits(BLAST, 10_000))
    assert chances(made) == pytest.approx([1 / 4, 1 / 3, 1 / 2, 1], abs=0.03)
    assert all(got in (0, since) for since, got in made)


def test_presses_are_counted_in_public_since_the_last_shot_and_anew_in_each_game():
    match = table("b1 | g1 | y1 | r1")
    seen = []
    for count in (0, 2, 0):
        match.apply(HIT)
        hits(match, count)
        seen.append(match.view(None)["presses"])
    play(match, "r1")
    match.next_game()
    assert [*seen, match.view(None)["presses"]] == [1, 0, 1, 0]


def test_a_real_count_is_0_to_12_and_needs_an_owed_hit():
    match = table("b1 | g1")
    assert "No hit is owed" in refused(match, lambda: match.resolve_hit(1))
    assert "no slots" in refused(match, lambda: match.apply({"do": "hit", "slot": 1}))
    match.apply(HIT)
    for count in (-1, 13, 10**30):
        assert "0 to 12" in refused(match, lambda count=count: match.resolve_hit(count))


def test_each_owed_hit_has_an_id_of_its_own():
    match = table("w-attack r1 r2 | g1 | y1")
    play(match, "w-attack", color="red", target=2)
    ids = [match.owed.id]
    match.resolve_hit(0)
    ids.append(match.owed.id)
    match.forfeit(2)
    match.apply(HIT)
    assert len({*ids, match.owed.id}) == 3


def test_a_player_picks_an_empty_slot_and_a_forced_hit_takes_the_lowest():
    match = table("b1 | r-draw1 g1 g2", pile="y1 y2 y3", **BLAST)
    match.apply({"do": "hit", "slot": 2})
    hits(match)
    assert match.view(0)["slots"] == [False, False, True, False]
    assert "already holds" in refused(match, lambda: match.apply({"do": "hit", "slot": 2}))
    play(match, "r-draw1")
    hits(match, 1)
    event = match.take_events()[-1]
    assert (event["slot"], event["inserted"], event["cards"]) == (0, "yellow-2", cards("y2 y1"))
    assert match.view(0)["slots"] == [False] * 4


def test_cards_left_in_the_blaster_count_for_nobody():
    match = table("r-draw1 | g7", pile="wild", **BLAST)
    play(match, "r-draw1")
    hits(match, 0)
    assert match.scoreboard.totals == [7, 0]


def test_the_discards_go_under_the_pile_only_when_a_hit_needs_them():
    match = table("b1 | g1", pile="y1 y2 y3", discards="g7 g8")
    match.apply(HIT)
    hits(match, 2)
    match.apply(HIT)
    hits(match, 2)
    events = match.take_events()
    assert [event["type"] for event in events] == ["hit", "reshuffle", "hit"]
    assert events[2]["cards"] in (cards("y3 g7"), cards("y3 g8"))
    assert (match.view(0)["discards"], match.view(0)["pile"]) == (["red-5"], 1)


def test_a_shot_at_nothing_gives_what_there_is_and_resets_the_count():
    match = table("b1 | g1 | y2", pile="y1")
    for count in (5, 0, 5):
        match.apply(HIT)
        hits(match, count)
    assert (counts(match), match.view(0)["presses"]) == ([2, 1, 1], 0)


def test_a_hit_fire_with_nothing_left_stops_after_one_hit():
    match = table("b1 | g1", "wild-hit-fire", pile="", **OLD)
    match.apply({"do": "open", "color": "red"})
    assert (hits(match), match.seat) == ([0], 1)


def test_a_blaster_with_no_card_to_put_in_fires_what_it_holds_and_ends_a_wild_blast():
    match = table("w-blast r1 r2 | g1", pile="", **BLAST)
    play(match, "w-blast", color="red")
    assert hits(match) == [1, 1]
    last = match.take_events()[-1]
    assert (last["slot"], last["inserted"], last["cards"]) == (None, None, ["red-5"])


@pytest.mark.parametrize("options", [{}, BLAST])
def test_a_game_that_nobody_can_finish_ends_as_blocked(options):
    match = table("b9 | g3 | y1 y2", pile="", real=False, **options)
    for _ in range(2000):
        match.apply(HIT)
    assert match.take_events()[-1] == {
        "type": "game_end",
        "winner": 1,
        "hands": [cards("b9"), cards("g3"), cards("y1 y2")],
        "points": [0, 12, 0],
        "totals": [0, 12, 0],
        "blocked": True,
    }


def test_lost_turns_do_not_count_toward_a_block():
    match = table("r-skip r1 r2 r3 | g3")
    match.state.turns = TURN_LIMIT - 2
    play(match, "r-skip")
    assert not match.between_games
    play(match, "r1")
    assert match.between_games
