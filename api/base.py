"""What every API route is built on."""

from collections.abc import Callable, Sequence
from functools import cache, wraps
from typing import Any, ClassVar

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.exceptions import MethodNotAllowed
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from tournaments.access import Need, admit
from tournaments.accounts.models import User

Handler = Callable[..., Any]

Row = type[serializers.Serializer[Any]]
Rows = Sequence[Any] | QuerySet[Any]


def absolute(request: HttpRequest, path: str) -> str:
    """The address of a path as a phone at the venue reaches it."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


class LinkField(serializers.CharField):
    """Shows a path as its whole address, and a blank one as blank."""

    def to_representation(self, value: str) -> str:
        return value and absolute(self.context["request"], value)


def checked(given: BaseSerializer[Any]) -> Any:
    given.is_valid(raise_exception=True)
    return given.validated_data


def route(
    need: Need, answer: Any = None, *, status: int = 200, **schema: Any
) -> Callable[[Handler], Handler]:
    """Declare who may call a handler, and the serializer that shows what it returns.

    With no serializer the answer is 204. A handler may also return a response of its own.
    `schema` is for `extend_schema`, as in `request=` for the body.
    """
    status = status if answer else 204
    schema = {"request": None, "responses": {status: answer}, **schema}

    def decorate(handler: Handler) -> Handler:
        @extend_schema(**schema)
        @wraps(handler)
        def handle(view: APIView, request: Request, **found: Any) -> HttpResponseBase:
            given = handler(view, request, **found)
            if isinstance(given, HttpResponseBase):
                return given
            return Response(answer and answer(given, context={"request": request}).data, status)

        handle.need = need  # type: ignore[attr-defined]
        return handle

    return decorate


# The bases have no docstrings, which OpenAPI would show as the description of their routes.
class Endpoint(APIView):
    # Who may call each method. A handler gets `tournament` and `match` in place of their ids.
    needs: ClassVar[dict[str, Need]] = {}
    # A GET sees one state of the database, and cannot write.
    in_snapshot: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        declared = {name: one.need for name, one in vars(cls).items() if hasattr(one, "need")}
        cls.needs = cls.needs | declared

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        method = "get" if request.method == "HEAD" else str(request.method).lower()
        if method not in self.needs:
            raise MethodNotAllowed(str(request.method))
        found = admit(self.needs[method], self.visitor, kwargs, request.query_params.get("key", ""))
        # DRF calls the handler with this very dict.
        self.kwargs.clear()
        self.kwargs.update(found)

    @property
    def visitor(self) -> User | None:
        return self.request.user if isinstance(self.request.user, User) else None

    @property
    def member(self) -> User:
        """The caller of a route whose need lets in no stranger."""
        assert isinstance(self.request.user, User)
        return self.request.user

    def body(self, serializer: type[BaseSerializer[Any]]) -> Any:
        """The request's checked data. A PATCH may leave out any field."""
        return checked(serializer(data=self.request.data, partial=self.request.method == "PATCH"))

    def query(self, serializer: type[BaseSerializer[Any]]) -> Any:
        """The checked parameters of the request's address. A blank one counts as left out."""
        return checked(serializer(data=self.request.query_params))


# A route that answers with a file, whatever the caller's `Accept` header asks for.
class FileEndpoint(Endpoint):
    # A bulky one is made behind everything else.
    bulky: ClassVar[bool] = False

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)


class PageQuery(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=1_000_000, default=1)
    page_size = serializers.IntegerField(min_value=1, max_value=1000, default=100)


def paged(need: Need, row: Row, **schema: Any) -> Callable[[Handler], Handler]:
    """As `route`, for a list. The caller gets a page of it, as `{"results": [], "next": null}`."""
    parameters = [PageQuery, *schema.pop("parameters", [])]

    def decorate(handler: Handler) -> Handler:
        @route(need, _page_of(row), parameters=parameters, **schema)
        @wraps(handler)
        def handle(view: Any, request: Request, **found: Any) -> Response:
            return _page(request, handler(view, request, **found), row)

        return handle

    return decorate


def _page(request: Request, rows: Rows, row: Row) -> Response:
    query = checked(PageQuery(data=request.query_params))
    number, size = query["page"], query["page_size"]
    found = list(rows[(number - 1) * size : number * size + 1])
    following = replace_query_param(request.build_absolute_uri(), "page", number + 1)
    results = row(found[:size], many=True, context={"request": request}).data
    return Response({"results": results, "next": following if len(found) > size else None})


@cache
def _page_of(row: Row) -> Any:
    fields = {"results": row(many=True), "next": serializers.CharField(allow_null=True)}
    return inline_serializer(f"{row.__name__.removesuffix('Serializer')}Page", fields)
