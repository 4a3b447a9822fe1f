"""How often one address may make the service hash a password, by page and by API together."""

from django.http import HttpRequest

from tournaments import rates


def count_log_in(request: HttpRequest) -> None:
    """django-axes locks one name; this bounds what trying many names can cost."""
    rates.limit("log-ins", rates.address(request), most=120, per="minute")


def count_new_password(request: HttpRequest) -> None:
    rates.limit("sign-ups and resets", rates.address(request), most=300, per="hour")
