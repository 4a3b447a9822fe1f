from django.apps import AppConfig
from django.utils import translation

from engine import language


class Web(AppConfig):
    name = "hitfire.web"

    def ready(self) -> None:
        language.use(translation)
