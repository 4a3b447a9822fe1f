"""Answers in the visitor's language, lets them choose another, and serves the scripts' words."""

import hashlib
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.urls import path, reverse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.gzip import gzip_page
from django.views.i18n import JavaScriptCatalog

from hitfire.web.guard import guard
from hitfire.web.middleware import Handler, no_snapshot
from tournaments.access import Need

_YEAR = 365 * 24 * 60 * 60


def visitors_language(get_response: Handler) -> Handler:
    """Unlike Django's LocaleMiddleware, this leaves no language behind for a thread's next job."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        code = translation.get_language_from_request(request)
        with translation.override(code, deactivate=True):
            response = get_response(request)
        response.headers.setdefault("Content-Language", code)
        patch_vary_headers(response, ["Accept-Language"])
        return response

    return handle


@no_snapshot
@never_cache
@guard(Need.ANYONE)
def choose(request: HttpRequest, language: str) -> HttpResponse:
    """A link and not a form, since a shared page can hold no form. It leads back to its page."""
    back = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(back, {request.get_host()}):
        back = reverse("tournaments")
    response = HttpResponseRedirect(back)
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, _known(language), _YEAR, samesite="Lax")
    return response


@no_snapshot
@gzip_page
@cache_control(public=True, max_age=_YEAR, immutable=True)
@guard(Need.ANYONE)
def words(request: HttpRequest, language: str) -> HttpResponse:
    return HttpResponse(_script(_known(language)), content_type="text/javascript; charset=utf-8")


@cache
def words_url(language: str) -> str:
    """It changes with the words, so a phone may keep them and use them with no network."""
    version = hashlib.blake2b(_script(language), digest_size=6).hexdigest()
    return reverse("words", args=[language], query={"v": version})


@cache
def _script(language: str) -> bytes:
    request = HttpRequest()
    request.method = "GET"
    with translation.override(language):
        return JavaScriptCatalog.as_view(packages=["hitfire.web"])(request).getvalue()


def _known(language: str) -> str:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    return language


urlpatterns = [
    path("languages/<slug:language>/", choose, name="language"),
    path("languages/<slug:language>/words.js", words, name="words"),
]
