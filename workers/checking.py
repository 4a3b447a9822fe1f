"""Tries a new version of a bot."""


def check_version(version_id: int | str) -> None:
    pass
