"""Values that JSON can hold, leaning toward those that look like a part of a game."""

from hypothesis import strategies as st

WORDS = [
    *("red-7", "red-5", "wild", "wild-attack", "red-trade", "red-discard-color", "?", "red"),
    *("deal", "open", "play", "hit", "count", "cards", "left", "uno", "catch", "forfeit", "turn"),
    *("reshuffle", "correct", "score", "undo", "correction", "game_end", "match_end", "time_up"),
]
FIELDS = [
    *("card", "color", "target", "top", "uno", "slot", "seat", "with", "count", "cards", "hand"),
    *("dealer", "points", "counts", "direction", "source", "shot", "game", "to", "left", "seq"),
]
ATOMS = st.one_of(
    st.sampled_from([None, True, False, 0, 1, 2, 3, -1, 13, 2**63, -(10**50), 1.5, "", "\0\ud800"]),
    st.sampled_from(WORDS),
    st.floats(),
    st.text(max_size=5),
)
JUNK = st.one_of(
    ATOMS,
    st.lists(ATOMS | st.lists(ATOMS, max_size=2), max_size=3),
    st.dictionaries(st.sampled_from(FIELDS), ATOMS, max_size=2),
)


def objects(key):
    """Objects whose `key` is a known word, and whose other fields are junk."""
    rest = st.dictionaries(st.sampled_from(FIELDS), JUNK, max_size=4)
    return st.builds(lambda word, fields: {key: word, **fields}, st.sampled_from(WORDS), rest)
