"""Moves on the live matches whose time has come."""


def wake_matches(match_ids: list[str]) -> None:
    pass
