"""Scorekeepers and players enter, undo and correct games with real cards."""

from tests.simulator.evening import named, one_of
from tests.simulator.invariants.games import Games
from tests.simulator.parts import action, ending
from tournaments.sheet.codes import table_key


def _hands(dice, match, number, points):
    """As a sheet asks for them: none for those who it knows to have left."""
    out = {seat for seat, played in match.forfeits if played < number}
    out_after = enumerate(match.result.get("out_after", ()))
    out |= {seat for seat, after in out_after if 0 < after < number}
    seats = range(len(match.seated))
    winner = dice.choice([seat for seat in seats if seat not in out] or [0])
    return winner, [0 if seat in (winner, *out) else dice.randint(*points) for seat in seats]


def _counted(sheet, number, hands):
    """A hand may be left out only if the answer says so: its seat had missed an earlier game."""
    uncounted = sheet["games"][number - 1]["uncounted"] if number <= len(sheet["games"]) else ()
    return [0 if seat in uncounted else hand for seat, hand in enumerate(hands)]


def _enter(evening, dice, match, points, by, key="", *, queued=None):
    games = evening.book(Games)
    number = len(games[match.id]) + 1 + (queued or 0)
    winner, hands = _hands(dice, match, number, points)
    body = {"number": number, "winner": winner, "hands": hands, "insist": True}
    # A page names its entry, and a program need not.
    body |= {"entry": f"entry-{dice.getrandbits(32)}"} if dice.random() < 0.5 else {}
    evening.send(
        dice,
        f"{by.title() if by else 'A player'} enters {hands} as game {number} at {named(match)}",
        f"matches/{match.id}/sheet/games/?key={key}",
        body,
        by=by,
        fate=None if queued is None else "late",
        then=lambda answer: games.enter(match, number, winner, _counted(answer, number, hands)),
    )


@action(weight=12)
def enter(evening, dice):
    if match := evening.one_table(dice, "running", real_cards=True):
        by, key = dice.choice([("olga", ""), ("sam", ""), (None, table_key(match))])
        _enter(evening, dice, match, dice.choice([(1, 30), (20, 70)]), by, key)


@action(weight=4)
def enter_offline(evening, dice):
    if match := evening.one_table(dice, "running", real_cards=True):
        for queued in range(dice.randint(1, 2)):
            _enter(evening, dice, match, (10, 60), "sam", queued=queued)


@ending
def enter_last_games(evening, dice):
    for match in evening.tables("running", real_cards=True):
        _enter(evening, dice, match, (100, 200), "olga")


@action(weight=4)
def change(evening, dice):
    """As a page does it: read the sheet, look at the preview, and confirm."""
    games = evening.book(Games)
    match = one_of(dice, [match for match in evening.tables(real_cards=True) if games[match.id]])
    if not match:
        return
    path, number = f"matches/{match.id}/sheet/", dice.randint(1, len(games[match.id]))
    winner, hands = _hands(dice, match, number, (1, 70))
    body = dice.choice([{"do": "undo"}, {"do": "correct", "winner": winner, "hands": hands}])
    terms = {"stand": dice.random() < 0.2, "redraw": dice.random() < 0.4}
    words = f"Olga sends {body | terms} for game {number} at {named(match)}"
    body |= {"number": number, "version": evening.get(path)["version"], "insist": True, **terms}
    preview = evening.network.request("POST", f"{path}changes/preview/", body, "olga")
    if preview.status_code != 200:
        return

    def note(answer):
        games[match.id][number - 1 : number] = [] if body["do"] == "undo" else [(winner, hands)]
        # The answer names each game that comes after the match's new end.
        for _ in filter(lambda said: "which is dropped" in said, answer["effects"]):
            games[match.id].pop()
        if terms["redraw"] and answer["later"]:
            games.drop_rounds_after(match, evening.matches)

    body["confirm"] = preview.json()["confirm"]
    evening.send(dice, words, f"{path}changes/", body, then=note)


@action(weight=1)
def change_box(evening, dice):
    if match := evening.one_table(dice, "waiting", "running", real_cards=True):
        body = {"edition": dice.choice(["attack", "mega-hit", "classic"])}
        words = f"Sam sends {body} for {named(match)}"
        evening.send(dice, words, f"matches/{match.id}/sheet/", body, by="sam", method="PATCH")


@action(weight=1)
def turn_up(evening, dice):
    if match := one_of(dice, [m for m in evening.tables(real_cards=True) if m.forfeits]):
        seat = dice.choice(match.forfeits)[0]
        words = f"Olga takes back the forfeit of seat {seat} at {named(match)}"
        body = {"do": "return", "seat": seat}
        evening.send(dice, words, f"matches/{match.id}/sheet/changes/", body)
