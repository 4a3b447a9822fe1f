"""Members arrive late, at the door or at the desk."""

from tests.simulator.evening import one_of
from tests.simulator.parts import action
from tournaments.members.models import Club, Member


@action(weight=1)
def member_arrives(evening, dice):
    [club] = evening.rows(Club).values()
    member = one_of(dice, sorted(evening.rows(Member).values(), key=lambda one: one.name))
    if dice.random() < 0.5:
        words = f"{member.name} checks in at the door"
        evening.send(dice, words, f"door/{club.door_key}/", {"who": member.id})
    else:
        words = f"Olga ticks off {member.name}"
        evening.send(dice, words, evening.path("regulars/"), {"members": [member.id]})
