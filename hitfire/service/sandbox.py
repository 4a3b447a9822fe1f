"""Whether a service builds the sandbox before a bot needs it."""

from contextlib import AbstractContextManager, nullcontext

from django.conf import settings

from workers.bots.sandbox.ahead import building_ahead


def sandbox_under_way() -> AbstractContextManager[None]:
    return building_ahead() if settings.BUILD_SANDBOX_AHEAD else nullcontext()
