"""Trades a one-time code for a unit's token."""

import hashlib
import re
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from launcher import registry, rows
from launcher.device import seals
from launcher.errors import LauncherError
from launcher.models import Enrolment, Unit, Venue

CODE_MINUTES = 30
# No letter that reads like a digit. Twelve of these are too many to guess in a code's life.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_NEW_CODE = "Make a new one on the unit's page."
_SEAL = re.compile(r"([0-9]{1,15})\.([A-Za-z0-9_-]{8,64})\.((?:[0-9a-fA-F]{2}){1,64})")
# A unit that has missed more enrolments than this is no longer told that its token was revoked.
_TOKENS_TRIED = 10


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _code_digest(code: str) -> str:
    return _digest("".join(filter(str.isalnum, code)).upper().translate(_LOOKALIKES))


@transaction.atomic
def issue_code(*, unit: Unit, by: str = "") -> str:
    """Make a code, which ends any unused one. This is the only time that it can be read."""
    now = timezone.now()
    registry.lock_unit(unit.pk)
    unit.enrolments.filter(token_digest="").update(expires_at=now)
    code = "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(3))
    unit.enrolments.create(
        code_digest=_code_digest(code), expires_at=now + timedelta(minutes=CODE_MINUTES), by=by
    )
    return code


@transaction.atomic
def enrol(*, code: object) -> tuple[Unit, str]:
    """The unit that a code belongs to, and its new token. Any older token stops working."""
    if not isinstance(code, str):
        raise LauncherError('"code" must be the text from the unit\'s page.')
    enrolment = Enrolment.objects.filter(code_digest=_code_digest(code)).first()
    if enrolment is None:
        raise LauncherError("This code is not known. Check the spelling.", code="unknown_code")
    unit = registry.lock_unit(enrolment.unit_id)
    enrolment.refresh_from_db()
    if enrolment.token_digest:
        raise LauncherError(f"This code has been used. {_NEW_CODE}", code="used_code")
    if enrolment.revoked or enrolment.expires_at <= timezone.now():
        raise LauncherError(f"This code has expired. {_NEW_CODE}", code="expired_code")
    unit.enrolments.exclude(pk=enrolment.pk).update(revoked=True)
    token = f"hfd_{secrets.token_urlsafe(32)}"
    enrolment.token_digest = _digest(token)
    enrolment.save()
    unit.connected, unit.last_seen = True, timezone.now()
    # The new device may have no way to measure the battery.
    unit.battery_by_staff = True
    unit.save(update_fields=["connected", "last_seen", "battery_by_staff"])
    registry.log(unit=unit, text=gettext_noop("Connected."))
    return unit, token


@transaction.atomic
def revoke(*, unit: Unit, by: str) -> None:
    """End the unit's token and codes. It is manual from now on, so its trouble is staff's."""
    registry.lock_unit(unit.pk)
    unit.refresh_from_db()
    unit.connected, unit.offline_since, unit.battery_by_staff = False, None, True
    unit.problem, unit.staff_problem = "", unit.staff_problem or unit.problem
    unit.save()
    unit.enrolments.update(revoked=True)
    registry.log(unit=unit, text=gettext_noop("Disconnected: the unit is manual now."), by=by)


def unit_for_token(token: str) -> Unit:
    found = rows.select(Enrolment, "WHERE token_digest = %s", _digest(token))
    if not found:
        raise _unknown(
            'This token is not known. Send "Authorization: Bearer TOKEN" with the token that '
            "enrolment gave."
        )
    return unit_of(found[0])


def unseal(seal: str, body: bytes) -> tuple[Enrolment, str]:
    """The enrolment whose token sealed this body, and the nonce to sign the answer with."""
    parts = _SEAL.fullmatch(seal)
    if not parts:
        raise _unknown(f'Write a seal as "Authorization: {seals.SCHEME} UNIT.NONCE.HEX".')
    unit, nonce, masked = parts.groups()
    latest = "WHERE unit_id = %s AND token_digest <> '' ORDER BY id DESC LIMIT %s"
    for one in rows.select(Enrolment, latest, int(unit), _TOKENS_TRIED):
        token = seals.mask(one.token_digest, nonce, body, bytes.fromhex(masked))
        if secrets.compare_digest(hashlib.sha256(token).hexdigest(), one.token_digest):
            return one, nonce
    raise _unknown(f"No token of unit {unit} makes this seal for this body.")


def unit_of(enrolment: Enrolment) -> Unit:
    if enrolment.revoked:
        raise LauncherError(
            "This token was revoked. Enrol again with a new code from the unit's page.",
            code="revoked_token",
            status=401,
        )
    [unit] = rows.select(Unit, "WHERE id = %s", enrolment.unit_id)
    [unit.venue] = rows.select(Venue, "WHERE id = %s", unit.venue_id)
    return unit


def _unknown(text: str) -> LauncherError:
    return LauncherError(text, code="unknown_token", status=401)
