"""People play on their phones."""

from tests.simulator.actions.incidents import forfeit
from tests.simulator.actions.workers import work
from tests.simulator.evening import named, one_of
from tests.simulator.invariants.moves import Moves
from tests.simulator.parts import action, ending
from tournaments.phones.match import PhoneMatch


def _on_phones(evening):
    return evening.tables("running", attended=True, real_cards=False)


@action(weight=12)
def move(evening, dice):
    if not (match := one_of(dice, _on_phones(evening))):
        return
    wait = PhoneMatch(match).wait
    if wait is None or wait.seat is None or (seat := match.seated[wait.seat]).bot:
        if evening.machine.tasks:
            evening.tell("The workers do their tasks.")
            work(evening)
        return
    path = f"matches/{match.id}/seat/"
    if turn := evening.get(f"{path}?key={seat.key}", None)["turn"]:
        body = {**dice.choice(turn["legal"]), "id": turn["id"]}

        def note(answer):
            evening.book(Moves).append((match, seat.index, body, answer))

        words = f"{seat.name} sends {body} at {named(match)}"
        evening.send(dice, words, f"{path}moves/?key={seat.key}", body, by=None, then=note)


@action(weight=2)
def tap(evening, dice):
    seats = [seat for match in _on_phones(evening) for seat in match.seated if not seat.bot]
    if seat := one_of(dice, seats):
        button = dice.choice(["return", "ready", "resign", "call-staff"])
        path = f"matches/{seat.match_id}/seat/{button}/?key={seat.key}"
        evening.send(dice, f"{seat.name} taps {button}", path, by=None)


@ending
def go_home(evening, dice):
    """A match on phones takes hundreds of moves, so all but one seat forfeit."""
    for match in _on_phones(evening):
        for seat in [seat for seat in match.seated if not match.has_left(seat.index)][1:]:
            forfeit(evening, dice, match, seat)
