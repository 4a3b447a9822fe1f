"""The score sheet of a table with real cards. Every change to one is saved by `Sheet.save`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine import Rules, Scoreboard
from engine.chance import derive
from engine.edition import Edition
from tournaments.errors import Conflict, Refused
from tournaments.feeds import store
from tournaments.feeds.store import Event
from tournaments.language import in_english, retold
from tournaments.matches.models import GameScore, Match
from tournaments.matches.records import is_worth_the_same
from tournaments.results.scores import count_steps, save_results
from tournaments.sheet.boxes import rules_by_box
from tournaments.sheet.hands import (
    Given,
    Hand,
    doubt,
    find_winner,
    held_zeros,
    is_readable,
    read_hands,
    worth,
)
from tournaments.sheet.models import Entries
from tournaments.sheet.transcript import catch_up


@dataclass
class Game:
    winner: int
    hands: list[Hand]
    # What each hand was worth, in the edition that the table had then.
    left: list[int]
    by: str = ""
    after_time: bool = False
    # The edition that its cards come from.
    edition: str = ""
    # The sender's ids for its entry and their device, and when it was entered there.
    entry: str = ""
    device: str = ""
    at: float = 0
    # The seats that had left, and whose hands were sent all the same.
    uncounted: list[int] = field(default_factory=list)
    # Why no deck could have left these hands, if somebody insisted on them.
    doubt: str = field(default="", compare=False)
    # Those who had been eliminated when it was played.
    sat_out: set[int] = field(default_factory=set, compare=False)

    @property
    def version(self) -> str:
        """Changes with this game's scores, and with no other's."""
        return derive("game", repr((self.winner, self.left)))[:12]

    @property
    def author(self) -> str:
        """Who entered it, for the reader. No account's name has a space, as "Table 3" has."""
        return retold(self.by) if " " in self.by else self.by


# What is stored of a game beside its score.
_ENTERED = ("hands", "by", "edition", "entry", "device", "at", "uncounted")


def _eliminated_before(number: int, out_after: Sequence[int]) -> set[int]:
    return {seat for seat, after in enumerate(out_after) if 0 < after < number}


class Sheet:
    """Change `games` and the match's `forfeits` while the match is locked, and then save."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self._require_scores()
        self.rules = Rules(match.rules)
        self.names = [seat.name for seat in match.seats.all()]
        self.entries = Entries.objects.filter(match=match).first() or Entries(match=match)
        entered = dict(enumerate(self.entries.games, 1))
        self.games = [
            Game(
                winner=score.winner,
                left=score.left,
                after_time=score.after_time,
                **entered.get(score.number, {"hands": score.left}),
            )
            for score in GameScore.objects.filter(match=match)
        ]
        out_after = self._out_after()
        for number, game in enumerate(self.games, 1):
            game.sat_out = _eliminated_before(number, out_after)

    def _require_scores(self) -> None:
        if not self.match.sort.real_cards:
            raise Conflict(
                _("Hitfire scores this table itself, so there is nothing to enter or correct.")
            )

    @property
    def version(self) -> str:
        """Changes whenever the scores do, so that a change from a stale page can be told."""
        scores = [(game.winner, game.left) for game in self.games]
        return derive(self.match.id, repr((scores, self.match.forfeits)))[:12]

    @property
    def ended_by_forfeit(self) -> bool:
        gone = len(self.match.forfeits) + sum(map(bool, self._out_after()))
        if gone < len(self.names) - 1:
            return False
        return self.rules.scoring != "elimination" or self.count()[1][-1]["type"] == "forfeit"

    def _out_after(self) -> list[int]:
        return self.count()[0].out_after if self.rules.scoring == "elimination" else []

    def out_in(self, number: int) -> set[int]:
        """The seats that had forfeited before a game."""
        return {seat for seat, played in self.match.forfeits if played < number}

    def dealer(self, number: int) -> int | None:
        """Who deals a game: the deal passes clockwise, over those who have left."""
        if self.match.first_dealer is None or len(self.match.forfeits) == len(self.names):
            return None
        seat, out_after = self.match.first_dealer - 1, self._out_after()
        for game in range(1, number + 1):
            around = [(seat + step) % len(self.names) for step in range(1, len(self.names) + 1)]
            gone = self.out_in(game) | _eliminated_before(game, out_after)
            seat = next((other for other in around if other not in gone), seat)
        return seat

    @cached_property
    def _boxes(self) -> dict[str, Edition]:
        return {name: rules.box for name, rules in rules_by_box(self.match).items()}

    def hands_to_tell(self, game: Game) -> Sequence[Hand]:
        """Only its totals, if the box that the table has now would value its cards differently."""
        cards = [card for hand in game.hands if isinstance(hand, list) for card in hand]
        same = not cards or is_worth_the_same(cards, self.box_of(game), self.rules.box)
        return game.hands if same else game.left

    def box_of(self, game: Game) -> Edition:
        """A game from a file or from 0.1.0 names none, so its cards must tell."""
        if game.edition == self.rules.edition:
            return self.rules.box
        boxes = self._boxes
        if game.edition in boxes:
            return boxes[game.edition]
        cards = {card for hand in game.hands if isinstance(hand, list) for card in hand}
        for box in (self.rules.box, *boxes.values()):
            if cards <= box.counts.keys() and [worth(h, box) for h in game.hands] == game.left:
                return box
        return self.rules.box

    def read_game(
        self,
        number: int,
        given: Sequence[Given],
        winner: int | None,
        *,
        by: str,
        insist: bool,
        box: Edition | None = None,
        ask: bool = False,
    ) -> Game:
        """A hand of somebody who cannot have played is left out, or refused if we may `ask`."""
        names, out_after = self.names, self._out_after()
        sat_out = _eliminated_before(number, out_after)
        out = self.out_in(number) | sat_out
        box = box or self.rules.box
        absent = self.out_in(number - 1) | sat_out
        for seat in sorted(sat_out):
            if seat == winner or (ask and seat < len(given) and given[seat]):
                raise Conflict(
                    _(
                        "%(name)s reached the target in game %(number)s, and sits out. If that is "
                        "wrong, first correct that game."
                    )
                    % {"name": names[seat], "number": out_after[seat]},
                    key="winner" if seat == winner else f"hands[{seat}]",
                )
        if winner in absent:
            raise Refused(
                _("%(name)s had left the table: name another winner.") % {"name": names[winner]},
                key="winner",
            )
        # A program may fill the place of a seat that has left with anything, such as "-".
        uncounted = [
            seat
            for seat, hand in enumerate(given)
            if hand and seat in out and (seat in absent or not (ask or is_readable(hand, box)))
        ]
        if uncounted and ask:
            missed = dict(self.match.forfeits)[seat := uncounted[0]] + 1
            raise Conflict(
                _(
                    "%(name)s left the table before game %(missed)s, and so took no part in game "
                    "%(number)s. Leave their hand out, or first correct game %(missed)s."
                )
                % {"name": names[seat], "missed": missed, "number": number},
                key=f"hands[{seat}]",
            )
        given = [None if seat in uncounted else hand for seat, hand in enumerate(given)]
        hands = read_hands(given, names=names, box=box)
        zeros = held_zeros(given, hands, box) - out
        if winner is None and all(hands[seat] for seat in set(range(len(hands))) - out - zeros):
            # With no hand left empty, a total of 0 is the winner's.
            zeros = set()
        winner = find_winner(hands, winner, names=names, out=out | zeros)
        find_doubt = partial(doubt, hands, winner, names=names, out=out | zeros, box=box)
        if not insist and (problem := find_doubt()):
            message = _("%(problem)s Check the cards, or insist.") % {"problem": problem}
            raise Refused(message, key=problem.key, **problem.extra)
        with in_english():
            for_log = str(find_doubt() or "") if insist else ""
        left = [worth(hand, box) for hand in hands]
        return Game(
            winner,
            hands,
            left,
            by,
            edition=box.name,
            sat_out=sat_out,
            uncounted=uncounted,
            doubt=for_log,
        )

    def put(self, number: int, game: Game) -> list[str]:
        """Make this the game of that number, and say for the log whose forfeit now comes after it.

        A forfeit can be entered before the last game that its player finished. Whoever holds cards
        in a game, or wins it, was there.
        """
        said = self.about_uncounted(game)
        forfeits = [list(entry) for entry in self.match.forfeits]
        for entry in forfeits:
            seat, played = entry
            if played < number and (game.hands[seat] or seat == game.winner):
                entry[1] = number
                said.append(
                    gettext_noop("%(name)s played it before leaving.") % {"name": self.names[seat]}
                )
        self.match.forfeits = forfeits
        self.games[number - 1 : number] = [game]
        return said

    def require_same_players(self) -> None:
        """Refuse a change after which a later game was played by the wrong people."""
        if self.rules.scoring != "elimination":
            return
        for number, game in enumerate(self.games, 1):
            board = Scoreboard(self.rules, len(self.names))
            forfeits = [entry for entry in self.match.forfeits if entry[1] < number]
            count_steps(board, forfeits, self.games[: number - 1])
            if board.over:
                return
            if board.out_after[game.winner]:
                raise Conflict(
                    _(
                        "Then %(name)s would sit out a later game, which they won. Undo the later "
                        "games first."
                    )
                    % {"name": self.names[game.winner]}
                )
            if back := sorted(game.sat_out - set(board.absent)):
                raise Conflict(
                    _(
                        "Then %(name)s would still be in, but later games were played without "
                        "them. Undo those first."
                    )
                    % {"name": self.names[back[0]]}
                )

    def about_uncounted(self, game: Game) -> list[str]:
        """In English, for the log."""
        text = gettext_noop(
            "The hand given for %(name)s does not count, as they had left the table."
        )
        return [text % {"name": self.names[seat]} for seat in game.uncounted]

    def in_words(self, game: Game) -> str:
        """In English, for the log."""
        held, name = zip(self.names, game.left, strict=True), self.names[game.winner]
        if hands := ", ".join(f"{holder} {points}" for holder, points in held if points):
            # Translators: hands has the points left in the others' hands, such as "Bo 20, Cy 7".
            return gettext_noop("%(name)s went out, leaving %(hands)s") % {
                "name": name,
                "hands": hands,
            }
        return gettext_noop("%(name)s went out, leaving nothing") % {"name": name}

    def count(self) -> tuple[Scoreboard, list[Event]]:
        """The scoreboard, and the events that lead to it. What follows the end does not count."""
        board = Scoreboard(self.rules, len(self.names))
        return board, count_steps(board, self.match.forfeits, self.games)

    def save(self) -> None:
        """Store the scores, the stream and the result. `match.tournament` is locked too."""
        match = self.match
        board, events = self.count()
        del self.games[board.games :]
        match.forfeits = [entry for entry in match.forfeits if entry[0] in board.forfeited]
        scores = [event for event in events if event["type"] == "score"]
        self._save_games(scores)
        for event, game in zip(scores, self.games, strict=True):
            event["left"] = self.hands_to_tell(game)
        self._tell(board, events)
        save_results(match.tournament, [match], {match.id: board})

    def _tell(self, board: Scoreboard, events: Sequence[Event]) -> None:
        news = catch_up(store.everything(self.match.stream), events)
        if news and board.over:
            news.append({"type": "match_end", "totals": board.totals, "places": board.places()})
        store.append(self.match.stream, news)

    def _save_games(self, scores: Sequence[Event]) -> None:
        GameScore.objects.filter(match=self.match).delete()
        GameScore.objects.bulk_create(
            GameScore(
                match=self.match,
                number=score["game"],
                winner=game.winner,
                left=game.left,
                points=score["points"],
                after_time=game.after_time,
            )
            for score, game in zip(scores, self.games, strict=True)
        )
        self.entries.games = [{key: getattr(game, key) for key in _ENTERED} for game in self.games]
        self.entries.save()
