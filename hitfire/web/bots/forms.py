"""What the forms about bots' matches share."""

from django import forms


class MatchesForm(forms.BaseForm):
    """Has a field `matches`. A control of that name would hide the method that htmx calls."""

    def add_prefix(self, field_name: str) -> str:
        return super().add_prefix("match_count" if field_name == "matches" else field_name)
