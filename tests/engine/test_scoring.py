"""Totals, places, the end of a match, and forfeits."""

import pytest

from engine import IllegalMove, Match, Rules, Scoreboard, play_house
from tests.engine.tables import counts, hits, play, refused, table


def board(*games, **options):
    made = Scoreboard(Rules(options), len(games[0]))
    for left in games:
        made.add_game(left.index(0), left)
    return made


def test_the_winner_scores_the_other_hands_and_the_highest_total_wins():
    scores = board([0, 200, 100], [499, 0, 0])
    assert (scores.totals, scores.over) == ([300, 499, 0], False)
    scores.add_game(0, [0, 150, 50])
    assert (scores.over, scores.places()) == (True, [1, 2, 3])


def test_in_a_tally_everybody_adds_their_own_hand_and_the_lowest_total_wins():
    scores = board([0, 60, 30], [20, 40, 0], scoring="tally", target=100)
    assert (scores.totals, scores.over, scores.places()) == ([20, 100, 30], True, [1, 3, 2])


def test_max_games_ends_the_match_on_the_totals_so_far():
    scores = board([5, 0], max_games=1)
    assert (scores.over, scores.places()) == (True, [2, 1])
    with pytest.raises(IllegalMove, match="match is over"):
        scores.add_game(0, [0, 5])


def test_a_shared_lead_means_another_game():
    scores = board([0, 5], [5, 0], max_games=2)
    assert not scores.over
    scores.add_game(1, [1, 0])
    assert scores.over


def test_places_go_by_total_then_games_won_then_points_left():
    games = [[0, 1, 1, 1, 7], [1, 0, 1, 1, 2], [1, 0, 1, 1, 2], [90, 90, 90, 0, 89]]
    assert board(*games).places() == [3, 2, 4, 1, 5]


def test_players_equal_in_all_three_share_a_place():
    assert board([0, 5, 5, 9]).places() == [1, 2, 2, 4]


def test_a_time_limit_lets_the_running_game_finish():
    match = Match(Rules({"target": 10**6}), ["", ""], "time")
    match.stop()
    match.stop()
    assert not match.over
    assert len(play_house(match, ["random"] * 2)) == 1
    assert [event["type"] for event in match.take_events()].count("time_up") == 1


def test_a_forfeiters_cards_go_under_the_pile_and_count_for_nobody():
    match = table("r-hit2 | wild | g7", pile="b1")
    match.forfeit(1)
    play(match, "r-hit2")
    assert hits(match, 1) == [2, 2]
    assert (match.scoreboard.totals, match.view(0)["pile"]) == ([8, 0, 0], 1)


def test_hits_that_a_forfeiter_owed_reach_no_bystander():
    match = table("r-hit2 r1 r2 | g1 | y1 | b1")
    play(match, "r-hit2")
    match.forfeit(1)
    assert (hits(match), counts(match), match.seat) == ([], [2, 0, 1, 1], 2)


def test_a_forfeit_passes_the_turn_in_the_direction_of_play():
    match = table("r-reverse r1 r2 | g1 | y1 | b1")
    play(match, "r-reverse")
    match.forfeit(3)
    assert match.seat == 2


def test_the_next_player_names_the_colour_that_a_forfeiter_owed():
    match = table("r1 | g1 | y1", "wild")
    match.forfeit(0)
    assert (match.seat, {move["do"] for move in match.legal_moves()}) == (1, {"open"})


def test_two_players_means_two_still_in_and_a_forfeiter_is_no_target():
    match = table("r-reverse w-attack r2 | g1 | y1")
    match.forfeit(1)
    play(match, "r-reverse")
    assert match.seat == 0
    assert {move.get("target") for move in match.legal_moves()} == {None, 2}
    refused(match, lambda: play(match, "w-attack", color="red", target=1))


def test_a_forfeiter_neither_deals_nor_is_dealt_to():
    match = table("g1 | r1 | y1")
    match.forfeit(0)
    play(match, "r1")
    match.next_game()
    deal = next(event for event in match.take_events() if event["type"] == "deal")
    assert (deal["dealer"], [len(hand) for hand in deal["hands"]]) == (1, [0, 7, 7])


def test_the_last_player_left_wins_at_once_and_scores_nothing():
    match = table("r1 | wild | y1")
    match.forfeit(2)
    refused(match, lambda: match.forfeit(2))
    match.forfeit(0)
    assert match.take_events() == [
        {"type": "forfeit", "seat": 0},
        {"type": "match_end", "totals": [0, 0, 0], "places": [2, 1, 3]},
    ]


def test_a_forfeiter_is_last_whatever_their_total():
    scores = board([0, 200, 100])
    scores.forfeit(0)
    assert scores.places() == [3, 2, 1]
