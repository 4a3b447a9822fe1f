"""Asks the bot at a table with real cards for its move."""


def wake_matches(match_ids: list[str]) -> None:
    pass
