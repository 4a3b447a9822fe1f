"""The keys of tournaments. It needs no Django, so the drill and the benchmarks use it too."""

HOUSE = ("offensive", "defensive", "random")
DRAGONS = {
    "name": "dragons",
    "title": "Dragon UNO",
    "base": "classic",
    "cards": {
        "wild-dragon": {"title": "Dragon Fire", "copies": 4, "points": 75, "effect": "attack"},
        "skip": {"points": 25},
    },
    "rules": {"stacking": True},
}


def bots(count):
    return [{"name": f"Bot {n + 1}", "bot": HOUSE[n % 3]} for n in range(count)]


def people(count):
    return [{"name": f"Person {n + 1}"} for n in range(count)]


def spec(**changes):
    """The keys of a small, quick tournament."""
    return {
        "name": "Test Cup",
        "seed": "tests",
        "rules": {"target": 100},
        "entrants": bots(8),
        "stages": [{"format": "swiss", "table": 4, "rounds": 2}],
        **changes,
    }
