"""What the organizer can say about a roster, to the reader and to the command."""

import json

import pytest
from click.testing import CliRunner

from hitfire.cli.commands.roster import command
from tournaments.rosters import Choices, RosterError, read_roster


def read(text, **choices):
    return read_roster(text, choices=Choices.of(**choices))


def names(text, **choices):
    return [player.name for player in read(text, **choices).players]


def test_a_column_is_chosen_by_its_number_or_its_heading():
    text = "Name,Table name,Von\nMira Holt,Ember,Dock"
    [player] = read(text, columns={"2": "name", "von": "Club"}).players
    assert (player.name, player.club) == ("Ember", "Dock")


def test_choosing_the_readers_own_guesses_changes_nothing():
    text = "Nom;Prénom;Pseudo;Statut\nRoux;Léa;;payé\n;;Zed;payé\nPetit;Joël;;annulé"
    guessed = read(text)
    columns = {str(column.number): column.meaning for column in guessed.layout.columns}
    assert read(text, columns=columns, header=1, separator="semicolon") == guessed


def test_a_file_with_no_names_is_refused_with_its_columns():
    with pytest.raises(RosterError, match="holds the names") as refused:
        read("Team,Seed\nDock,1\nHill,2")
    assert [column.examples for column in refused.value.layout.columns] == [
        ["Dock", "Hill"],
        ["1", "2"],
    ]
    assert names("Team,Seed\nDock,1\nHill,2", columns={"1": "name"}) == ["Dock", "Hill"]


def test_the_header_and_the_separator_can_be_chosen():
    assert names("Guest\nMira", header=0) == ["Guest", "Mira"]
    assert names("Xyz\nMira", header=1) == ["Mira"]
    assert names("Mira Holt, Dock\nTom Vega, Hill", separator="comma") == ["Mira Holt", "Tom Vega"]


def test_a_repeat_is_merged_unless_it_is_kept_apart():
    text = "name,email,club\nMira,,Dock\nMira (2),,\nmira,m@example.org,"
    merged = read(text).players[0]
    assert (merged.email, merged.club) == ("m@example.org", "Dock")
    assert names(text) == ["Mira", "Mira (2)"]
    assert names(text, keep=[4]) == ["Mira", "Mira (2)", "mira (3)"]


def test_namesakes_are_kept_apart_unless_they_are_merged():
    text = "name,club\nMira,Dock\nMira,Hill\nMira,Hill"
    assert names(text) == ["Mira", "Mira (2)"]
    merged = read(text, merge=[3])
    assert [player.name for player in merged.players] == ["Mira"]
    assert 'The club "Hill" is dropped' in merged.warnings[0]


def test_a_row_that_was_left_out_can_be_kept():
    assert names("name,status\nMira,ok\nTom,cancelled", keep=[3]) == ["Mira", "Tom"]
    assert names("Summer Cup\nMira", keep=[1]) == ["Summer Cup", "Mira"]


def test_a_faulty_row_can_be_left_out_or_kept_without_its_faulty_cell():
    text = "name,email\nMira,mira@home\nTom,"
    assert names(text, skip=[2]) == ["Tom"]
    kept = read(text, keep=[2])
    assert [player.email for player in kept.players] == [None, None]
    assert kept.warnings == [
        'Row 2: "mira@home" is not an email address. The player enters without it.'
    ]


def test_every_row_that_is_left_out_is_named():
    text = "name,status\nMira,paid\n" + "".join(f"Guest {n},refunded\n" for n in range(300))
    assert [f'"Guest {n}"' in warning for n, warning in enumerate(read(text).warnings)] == [
        True
    ] * 300


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"columns": {"3": "name"}}, 'no column "3"'),
        ({"columns": {"1": "age"}}, 'cannot hold "age"'),
        ({"header": 9}, "Row 9 is empty"),
        ({"skip": [9]}, "Row 9: there is no player"),
        ({"merge": [3]}, "Row 3: no earlier row"),
        ({"keep": [2], "skip": [2]}, "either keep or skip"),
    ],
)
def test_a_choice_that_does_not_fit_the_file_is_refused(choices, words):
    with pytest.raises(RosterError, match=words):
        read("name,club\nMira,\nTom,", **choices)


def test_the_command_lists_the_columns_and_takes_the_choices():
    def run(*options):
        text = "Team,Seed\nDock,1\nDock,1\n"
        return CliRunner().invoke(command, ["-", "--json", *options], input=text)

    assert (run().exit_code, '1 "Team", 2 "Seed"' in run().stderr) == (2, True)
    players = json.loads(run("--column", "team=name", "--keep", "3").stdout)["players"]
    assert [player["name"] for player in players] == ["Dock", "Dock (2)"]
