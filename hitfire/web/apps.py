from django.apps import AppConfig
from django.utils import formats, translation

from engine import language


def _number_marks() -> tuple[str, str]:
    return formats.get_format("THOUSAND_SEPARATOR"), formats.get_format("DECIMAL_SEPARATOR")


class Web(AppConfig):
    name = "hitfire.web"

    def ready(self) -> None:
        language.use(translation, _number_marks)
