"""A host's list of all accounts."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from hitfire.web.guard import guard, member
from tournaments.access import Need
from tournaments.accounts import levels, passwords
from tournaments.accounts.names import find_user
from tournaments.errors import Refused


@guard(Need.HOST)
def accounts(request: HttpRequest) -> HttpResponse:
    search = request.GET.get("q", "")
    page = Paginator(levels.accounts(search), 50).get_page(request.GET.get("page"))
    rows = [(user, levels.level_of(user)) for user in page]
    context = {"page": page, "rows": rows, "search": search, "levels": levels.LEVELS}
    return render(request, "accounts/accounts.html", context)


@guard(Need.HOST)
@require_POST
def appoint(request: HttpRequest, username: str) -> HttpResponse:
    user, level = find_user(username), request.POST.get("level", "")
    if level not in levels.LEVELS:
        raise Refused(_("Choose one of %(choices)s.") % {"choices": ", ".join(levels.LEVELS)})
    levels.appoint(user=user, level=level, by=member(request))
    done = {
        "member": _("%(name)s is now a member."),
        "organizer": _("%(name)s is now an organizer."),
        "host": _("%(name)s is now a host."),
    }
    messages.success(request, done[level] % {"name": user.username})
    return redirect("accounts")


@guard(Need.HOST)
@require_POST
def reset_link(request: HttpRequest, username: str) -> HttpResponse:
    user = find_user(username)
    context = {"owner": user, "path": passwords.reset_path(user)}
    return render(request, "accounts/reset_link.html", context)
