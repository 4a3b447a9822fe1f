"""Writes an email from how things stand at that moment, and hands it to the mail server."""

import smtplib
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from email.utils import make_msgid, parseaddr

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.accounts.models import User
from tournaments.accounts.passwords import reset_path
from tournaments.core.lookups import published_rounds
from tournaments.core.models import Entrant, Round
from tournaments.language import retold
from tournaments.matches.models import Match
from tournaments.members.models import Member
from tournaments.outbox.mail import address_of, language_of, mailbox_of
from tournaments.outbox.models import Confirmation, Delivery
from tournaments.outbox.outcomes import Deferred, Failed, Rejected, Skipped

Kind = Delivery.Kind

PER_ADDRESS_AND_HOUR = 20
_HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class Letter:
    subject: str
    # The link follows these.
    words: str
    path: str


def send(delivery: Delivery) -> None:
    # A link is never made from a request's Host header, which anybody can set.
    if not (settings.SENDS_EMAIL and settings.PUBLIC_URL):
        raise Failed(
            gettext_noop(
                "The worker lacks SMTP_URL or HITFIRE_URL. Tell whoever hosts this service."
            )
        )
    with translation.override(language_of(delivery), deactivate=True):
        letter, footer = _write(delivery), _("To get no more email from this service:")
    mailbox = mailbox_of(delivery.email)
    # Whoever has forgotten their password needs this one, and has asked for it.
    if delivery.kind != Kind.RESET:
        if mailbox.stopped:
            raise Skipped(gettext_noop("They have stopped all email from this service."))
        _keep_to_limits(delivery.email)
    stop = settings.PUBLIC_URL + reverse("mailbox", args=[mailbox.key])
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
        "Message-ID": make_msgid(domain=domain),
    }
    text = f"{letter.words}\n\n{settings.PUBLIC_URL}{letter.path}\n\n-- \n{footer}\n{stop}\n"
    _hand_over(EmailMessage(letter.subject, text, to=[delivery.email], headers=headers))


def _hand_over(message: EmailMessage) -> None:
    server = get_connection()
    try:
        server.open()
        server.send_messages([message])
    except smtplib.SMTPRecipientsRefused as error:
        [(code, words)] = error.recipients.values()
        reason = gettext_noop("The mail server refused the address: %(code)s %(text)s") % {
            "code": code,
            "text": words.decode(errors="replace"),
        }
        raise (Rejected if code >= 500 else Failed)(reason) from error
    except smtplib.SMTPResponseException as error:
        said = error.smtp_error
        said = said.decode(errors="replace") if isinstance(said, bytes) else said
        raise Failed(
            gettext_noop("The mail server answered %(code)s: %(text)s")
            % {"code": error.smtp_code, "text": said}
        ) from error
    except OSError as error:
        if isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError):
            seconds = settings.EMAIL_TIMEOUT
            raise Failed(
                gettext_noop("The mail server did not answer within %(seconds)s seconds.")
                % {"seconds": f"{seconds:g}"}
            ) from error
        raise Failed(
            gettext_noop("The connection failed: %(error)s.") % {"error": error.strerror or error}
        ) from error
    except ValueError as error:
        raise Rejected(gettext_noop("No email can be sent to this address.")) from error
    finally:
        # A message that was taken is sent, whatever becomes of the goodbye.
        with suppress(OSError):
            server.close()


def _keep_to_limits(email: str) -> None:
    now = timezone.now()
    lately = Delivery.objects.filter(webhook=None, sent_at__gt=now - _HOUR).order_by("-sent_at")
    limits = (
        (
            lately,
            settings.EMAILS_PER_HOUR,
            gettext_noop("This service sends %(most)s emails an hour."),
        ),
        (
            lately.filter(email=email),
            PER_ADDRESS_AND_HOUR,
            gettext_noop("An address gets %(most)s emails an hour."),
        ),
    )
    for sent, most, reason in limits:
        for oldest in sent.values_list("sent_at", flat=True)[most - 1 : most]:
            wait = ((oldest or now) + _HOUR - now).total_seconds()
            raise Deferred(reason % {"most": f"{most:,}"}, wait=max(1, wait), lane=sent is lately)


def _write(delivery: Delivery) -> Letter:
    if delivery.user:
        return _for_account(delivery, delivery.user)
    holder = delivery.entrant or delivery.member
    if holder is None or address_of(holder) != delivery.email:
        raise Skipped(gettext_noop("Their address has changed."))
    if isinstance(holder, Member):
        words = _(
            "This is the private link of %(name)s at %(club)s. It always shows your next table. "
            "Keep it to yourself: whoever has it can play as you."
        )
        facts = {"name": holder.name, "club": holder.club.name}
        return Letter(_("Your link for %(club)s") % facts, words % facts, holder.path)
    return _table(holder, delivery.data["round"]) if delivery.kind == Kind.TABLE else _link(holder)


def _link(entrant: Entrant) -> Letter:
    words = _(
        "This is the private link of %(name)s for %(tournament)s. It shows where you sit next. "
        "Keep it to yourself: whoever has it can play as you."
    )
    facts = {"name": entrant.name, "tournament": entrant.tournament.name}
    subject = _("Your link for %(tournament)s") % facts
    return Letter(subject, words % facts, reverse("me", args=[entrant.key]))


def _table(entrant: Entrant, round_id: int) -> Letter:
    rounds = published_rounds(entrant.tournament_id).exclude(state=Round.State.FINISHED)
    round = rounds.filter(id=round_id).first()
    seats = entrant.seats.filter(match__round=round_id).exclude(match__state=Match.State.FINISHED)
    seat = seats.first()
    if round is None or not (seat or entrant.number in round.byes):
        raise Skipped(gettext_noop("Their table was over, or the draw had been taken back."))
    facts = {
        "name": entrant.name,
        "tournament": entrant.tournament.name,
        "round": retold(round.title),
    }
    subject = _("%(round)s: you sit this one out") % facts
    words = _("%(name)s has no table in %(round)s of %(tournament)s.") % facts
    if seat:
        others = ", ".join(other.name for other in seat.match.seats.exclude(id=seat.id))
        facts |= {"table": str(seat.match.table), "seat": str(seat.index + 1), "others": others}
        subject = _("%(round)s: table %(table)s, seat %(seat)s") % facts
        words = _("%(name)s plays at table %(table)s, seat %(seat)s, against %(others)s.") % facts
    subject = f"{subject} ({entrant.tournament.name})"
    return Letter(subject, words, reverse("me", args=[entrant.key]))


def _for_account(delivery: Delivery, user: User) -> Letter:
    facts = {"name": user.username}
    if delivery.kind == Kind.RESET and user.email == delivery.email:
        words = _(
            "Somebody asked for a new password for the account %(name)s. If that was you, open "
            "this link within a day. If not, do nothing, and the password stays as it is."
        )
        return Letter(_("A new password for Hitfire"), words % facts, reset_path(user))
    asked = Confirmation.objects.filter(user=user, email=delivery.email).first()
    if delivery.kind == Kind.RESET or asked is None:
        raise Skipped(gettext_noop("Their address has changed."))
    words = _(
        "If %(name)s is your account at Hitfire, open this link within a day. You can then reset "
        "its password by email. If it is not yours, do nothing."
    )
    path = reverse("confirm-email", args=[asked.key])
    return Letter(_("Confirm your address for Hitfire"), words % facts, path)
