"""Finds the header, and which column holds what."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.rosters.types import Row

HEADER_WITHIN = 30

# Where two columns hold the same thing, the heading that comes first here is used.
_HEADINGS = {
    "name": "fullname name playername player entrantname entrant participantname participant "
    "displayname attendeename attendee competitor member names players entrants participants "
    "firstlastname spieler spielername teilnehmer nom nomcomplet joueur nombre nombrecompleto "
    "jugador nome giocatore jogador naam speler nickname username gamertag",
    "first": "firstname givenname forename first vorname prenom voornaam",
    "last": "lastname surname familyname last nachname familienname nomdefamille apellido "
    "apellidos cognome sobrenome achternaam",
    "email": "email emailaddress mail emails contactemail emailadresse mailadresse adresseemail "
    "adressemail courriel correo correoelectronico emailadres",
    "club": "club clubname homeclub team teamname affiliation school organization organisation "
    "verein klub mannschaft equipe equipo squadra clube vereniging",
    "seed": "seed seeding seednumber seedno rank ranking setzliste setzplatz setzung tetedeserie",
}
_KNOWN = {
    heading: (field, preference)
    for field, headings in _HEADINGS.items()
    for preference, heading in enumerate(headings.split())
}
_ASIDES = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|['’]s\b")
_FILLER = re.compile(r"\b(what|which|is|your|please|enter|the|and|optional|required|if|any)\b")


@dataclass(frozen=True)
class Header:
    row: int
    cells: list[str]
    columns: dict[str, int]

    @property
    def has_names(self) -> bool:
        return not self.columns.keys().isdisjoint(("name", "first", "last"))


def find_header(rows: Sequence[Row]) -> Header | None:
    """The row near the top with the most known headings. A title may be one of them by chance."""
    candidates = []
    for number, cells in rows[:HEADER_WITHIN]:
        header = Header(number, cells, _columns(cells))
        if header.columns and not any("@" in cell for cell in cells if len(cell.split()) == 1):
            candidates.append(header)
    best = max(candidates, key=_strength, default=None)
    # A lone "Team" or "Rank" further down is somebody's entry.
    return best if best and (best.has_names or len(best.columns) > 1) else None


def _strength(header: Header) -> tuple[int, int, bool]:
    is_a_title = header.cells[0].casefold().endswith("s")
    return len(header.columns), sum(map(bool, header.cells)), not is_a_title


def _columns(cells: Sequence[str]) -> dict[str, int]:
    found = [(*known, index) for index, cell in enumerate(cells) if (known := _heading(cell))]
    return {field: index for field, _, index in sorted(found, reverse=True)}


def _heading(cell: str) -> tuple[str, int] | None:
    if not 0 < len(cell) < 100:
        return None
    plain = unicodedata.normalize("NFKD", _ASIDES.sub(" ", cell.casefold()))
    for part in (plain, *plain.split("/")):
        letters = "".join(filter(str.isalnum, _FILLER.sub("", part)))
        for key in (letters, letters.removeprefix("player").removeprefix("participant")):
            if key in _KNOWN:
                return _KNOWN[key]
    return None
