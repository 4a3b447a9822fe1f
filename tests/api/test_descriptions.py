"""Each operation of the OpenAPI description says in its own words what it does."""

import inspect
from collections import Counter

from drf_spectacular.generators import SchemaGenerator

from tests.api.test_every_route import routes


def test_every_operation_has_a_description_of_its_own():
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    described = {
        (method, path): operation.get("description", "")
        for path, operations in paths.items()
        for method, operation in operations.items()
    }
    # A handler with no docstring is given that of its class or of a base.
    views = {view.cls for _, view in routes() if hasattr(view, "cls")}
    of_classes = {inspect.getdoc(base) for view in views for base in view.__mro__}
    uses = Counter(described.values())
    assert len(described) > 200
    assert {
        operation: text
        for operation, text in described.items()
        if not text.endswith(".") or text in of_classes or uses[text] > 1
    } == {}
