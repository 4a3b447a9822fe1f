"""`{% box_choice form.edition %}` asks "Which box do you have?", with radio buttons."""

from typing import Any

from django import forms, template

from engine.editions import BUILT_IN
from hitfire.web.boxes.choice import tile

register = template.Library()


@register.inclusion_tag("boxes/choice.html")
def box_choice(field: forms.BoundField) -> dict[str, Any]:
    """It offers the built-in editions, or the `boxes` of a form that has some."""
    boxes = getattr(field.form, "boxes", BUILT_IN)
    return {"field": field, "tiles": [tile(box) for box in boxes.values()]}
