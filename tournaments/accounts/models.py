from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext, gettext_noop


class Users(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)


class User(AbstractBaseUser):
    username = models.CharField(max_length=30, unique=True)
    email = models.EmailField(blank=True)
    is_organizer = models.BooleanField(default=False, help_text="May create tournaments.")
    is_host = models.BooleanField(
        default=False, help_text="May appoint organizers and give out links to reset a password."
    )
    reads_metrics = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    # The hash of the code that resets its password.
    recovery = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Users()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_in_any_case")]


class Token(models.Model):
    """An API token. Only its hash is kept."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=60, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    # The labels of tokens that nobody named.
    OF_COMMAND, OF_LOGIN = gettext_noop("Command line"), gettext_noop("Log-in")

    @property
    def title(self) -> str:
        is_ours = self.label in (self.OF_COMMAND, self.OF_LOGIN)
        return gettext(self.label) if is_ours else self.label or gettext("Token")


class Welcome(models.Model):
    """A one-time link that creates the first organizer. Only its hash is kept."""

    digest = models.CharField(max_length=64, unique=True)
