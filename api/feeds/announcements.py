"""The socket on which a table hears its tournament's announcements, and nothing else of it."""

from dataclasses import astuple

import orjson
from channels.db import database_sync_to_async

from api.feeds import passes
from api.feeds.consumers import Feed
from tournaments.access import Audience, Need, admit
from tournaments.errors import NotFound, Refused
from tournaments.keys import same_key
from tournaments.sheet.codes import table_key


class TablePass(passes.Pass):
    """A table's code opens no feed, but those who keep their own sheet must hear too."""

    def check(self) -> tuple[str, Audience] | Refused:
        try:
            match = admit(Need.KEY, None, dict(self.route))["match"]
        except Refused as error:
            return error
        if same_key(self.key, table_key(match)):
            return match.stream, Audience()
        return NotFound("There is no such match.")


class Announcements(Feed):
    async def admit(self, shown: passes.Pass) -> tuple[passes.Pass, tuple[str, Audience]]:
        # The plain pass is the one that a phone's other socket holds, so they share its checks.
        try:
            return await super().admit(shown)
        except NotFound:
            return await super().admit(TablePass(*astuple(shown)))

    async def source(self, stream: str, audience: Audience) -> tuple[str, Audience]:
        match = (await database_sync_to_async(admit)(Need.KEY, None, self.route))["match"]
        if match.tournament is None:
            raise NotFound("This match is in no tournament.")
        return match.tournament.stream, Audience(open_hands=True)

    async def pass_on(self, frame: str) -> None:
        if '"type":"announcement"' in frame:
            events = [event for event in orjson.loads(frame) if event["type"] == "announcement"]
            await super().pass_on(orjson.dumps(events).decode())
