"""Text on its way from a command line, and to a terminal."""


def plain(text: str) -> str:
    """An argument with any bytes that are not text replaced, so that it can go into JSON."""
    return text.encode(errors="replace").decode()


def printable(text: str) -> str:
    """A bot's output without the control characters that would steer the terminal."""
    return "".join(c for c in text if c.isprintable() or c in "\n\t")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('ch') else 's'}"
