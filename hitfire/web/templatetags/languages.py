"""Tags for the reader's language. Every template has them, and Django's `i18n` and `l10n`."""

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.translation import get_language

from hitfire.web.languages import words_url
from tournaments.language import retold

register = template.Library()
register.filter(retold)


@register.simple_tag
def words_script() -> str:
    """It must come before the page's modules."""
    language = get_language()
    if language == settings.LANGUAGE_CODE:
        return ""
    return format_html('<script defer src="{}"></script>', words_url(language))


@register.inclusion_tag("parts/languages.html", takes_context=True)
def language_switch(context: template.Context) -> dict[str, object]:
    """The answer to a POST has none. It cannot be loaded again, and may show a code only once."""
    posted = getattr(context.get("request"), "method", "") == "POST"
    return {"languages": () if posted else settings.LANGUAGES, "current": get_language()}
