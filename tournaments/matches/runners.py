"""The two families of `Match.Runner`."""

from tournaments.matches.models import Match

# A worker plays these through, with no clock and nobody to wait for.
BOTS_ONLY = (Match.Runner.HOUSE, Match.Runner.SANDBOX)
# These wait for people or remote bots, and may have a clock and a unit.
WITH_PEOPLE = (Match.Runner.LIVE, Match.Runner.NONE)
