"""Makes a write once, in one transaction with its receipt."""

import base64
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from cryptography.fernet import Fernet, InvalidToken
from django.core.cache import cache
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from launcher import rows
from tournaments.commits import as_one
from tournaments.errors import Conflict, Refused
from tournaments.receipts.models import Receipt

KEPT_FOR = timedelta(days=1)
# What a write is about if its route names nothing, as when it creates a tournament. Its answer has
# only the names that it was sent, and opens only for whoever sends those again.
NOBODY = "-"


class Reused(Refused):
    status = 422


@dataclass(frozen=True)
class Write:
    """`name` says who calls and which id they gave, and `content` is all that they sent."""

    name: bytes
    content: bytes
    about: str = ""

    @property
    def id(self) -> str:
        return salted_hmac("hitfire.receipt", self.name, algorithm="sha256").hexdigest()

    @property
    def cipher(self) -> Fernet:
        key = salted_hmac("hitfire.answer", self.name + self.content, algorithm="sha256").digest()
        return Fernet(base64.urlsafe_b64encode(key))


def once(identify: Callable[[], Write], act: Callable[[], bytes | None]) -> bytes | None:
    """Give the first answer if the write was made before. Otherwise `act`, and give None.

    `act` gives the answer to keep, or None if the write may be tried again. `identify` is asked
    anew afterwards: a write that ends its caller's own token must still answer that token's repeat.
    """
    if first := _first_answer(identify()):
        return first
    with as_one():
        answer = act()
        if transaction.get_rollback() or (answer and not _keep(identify(), answer)):
            transaction.set_rollback(True)
            # It may hold what was worked out from changes that are now undone.
            cache.clear()
        elif answer:
            return None
    # Its twin may have come at the same moment, and been saved first.
    return _first_answer(identify())


def forget_old() -> None:
    Receipt.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()


def forget_answers(about: Sequence[str]) -> None:
    """Drop the answers about these ids, and those that may be about anybody.

    Nobody can search them for a name. The receipts stay, so that no write is made twice.
    """
    wanted = {"", *about}
    for subject in wanted.intersection(Receipt.objects.values_list("about", flat=True).distinct()):
        Receipt.objects.filter(about=subject).exclude(answer=b"").update(answer=b"")


def _keep(write: Write, answer: bytes) -> bool:
    with suppress(IntegrityError):
        sealed = write.cipher.encrypt(zlib.compress(answer, 1))
        rows.insert([Receipt(write.id, sealed, about=write.about)])
        return True
    return False


def _first_answer(write: Write) -> bytes | None:
    receipt = rows.get(Receipt, write.id)
    if receipt is None:
        return None
    if receipt.at < timezone.now() - KEPT_FOR:
        receipt.delete()
        return None
    if not receipt.answer:
        raise Conflict(
            _("This was done already. Its answer was deleted when somebody's data was erased.")
        )
    try:
        return zlib.decompress(write.cipher.decrypt(bytes(receipt.answer)))
    except InvalidToken:
        raise Reused(
            "This Idempotency-Key was used for another request. Give each write a key of its own.",
            key="Idempotency-Key",
        ) from None
