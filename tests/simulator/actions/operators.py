"""An operator follows a game with real cards for its bot."""

from tests.simulator.evening import named, one_of
from tests.simulator.invariants.games import Games
from tests.simulator.parts import action
from tests.support.operated import HAND


class Scored(set):
    """Two scores for one version of a table are one entry, even if it is undone between them."""


@action(weight=5)
def follow(evening, dice):
    """Several steps in a row, for as long as each is answered."""
    tables = [match for match in evening.tables("running") if match.kind == "operated"]
    if not (match := one_of(dice, tables)):
        return
    path = f"matches/{match.id}/operation/"
    table = evening.get(path)
    for _ in range(dice.randint(2, 6)):
        if not (entry := table and _entry(table, dice)):
            return

        def note(answer, seen=table, entry=entry):
            scored, this = evening.book(Scored), (match.id, seen["version"])
            if entry["do"] == "score" and this not in scored:
                scored.add(this)
                result = seen["result"]
                evening.book(Games).enter(match, seen["game"], result["winner"], result["left"])

        words, body = (
            f"Olga operates {named(match)}: {entry}",
            {"version": table["version"], **entry},
        )
        table = evening.send(dice, words, path, body, then=note)


def _entry(table, dice):
    need = table["need"]["need"]
    others = [
        seat["seat"] for seat in table["seats"] if seat["seat"] not in (table["bot"], *table["out"])
    ]
    if need == "deal":
        hand = {} if table["bot"] in (None, *table["out"]) else {"hand": HAND}
        return {"do": "deal", "dealer": dice.choice(others), "top": "red-5", **hand}
    if need == "bot" and table["answer"]:
        return {"do": "bot"}
    if need in ("move", "bot"):
        # A whole game would take a hundred steps, so a correction lets somebody go out.
        counts = list(table["view"]["counts"])
        counts[dice.choice(others)] = 0
        return {"do": "correct", "counts": counts}
    simple = {"left": {"points": dice.randint(5, 50)}, "count": {"count": 0}, "score": {}}
    return {"do": need, **simple[need]} if need in simple else None
