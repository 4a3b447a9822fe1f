"""API tokens."""

import hashlib
import secrets

from tournaments.accounts.models import Token, User


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue_token(*, user: User, label: str = "") -> str:
    """Make a token. This is the only time that it can be read."""
    secret = f"hf_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, label=label, digest=digest(secret))
    return secret


def user_for_token(secret: str) -> User | None:
    return User.objects.filter(tokens__digest=digest(secret), is_active=True).first()
