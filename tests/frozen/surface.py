"""Describes what programs rely on, in a form that can be compared with a release's."""

import inspect
from functools import cache
from importlib import import_module

import click

import engine
from hitfire import rl
from hitfire.cli import hitfire

_CEILINGS = ("maximum", "maxLength", "maxItems")
_FLOORS = ("minimum", "minLength", "minItems")


def look_up(name):
    """A name such as `engine:Match.seed`. Members are looked up on an instance."""
    module, _, rest = name.partition(":")
    exported, _, member = rest.partition(".")
    assert exported in import_module(module).__all__
    found = getattr(import_module(module), exported)
    return getattr(instances()[found], member) if member else found


@cache
def instances():
    rules = engine.Rules.from_dict({"max_games": 1})
    match = engine.Match(rules, ["Left", "Right"], "frozen")
    engine.play_house(match, ["offensive", "defensive"])
    record = engine.make_record(rules, match.names, match.seed, match.take_events())
    environment = rl.raw_env()
    environment.reset(seed=1)
    made = [
        *(rules, match, match.scoreboard, engine.verify(record), environment, environment.encoding),
        engine.Game.deal(rules, players=2, seed="frozen"),
        engine.Follower(rules, 2, None, [{"do": "deal", "dealer": 1, "top": "red-5"}]),
    ]
    return {type(one): one for one in made}


def parameters(function):
    """Each as its name, its kind and, if it has one, its default."""
    return [
        [one.name, one.kind.name, *([] if one.default is one.empty else [repr(one.default)])]
        for one in inspect.signature(function).parameters.values()
    ]


def calls_of(found):
    """The parameters of a function or a class of ours, and None for anything else."""
    is_error = isinstance(found, type) and issubclass(found, Exception)
    return parameters(found) if callable(found) and not is_error else None


def commands(command=hitfire, name="hitfire"):
    """Every command's options by each of their spellings, and its arguments by position."""
    context, inputs = click.Context(command), {}
    arguments = [one for one in command.params if isinstance(one, click.Argument)]
    for one in command.params:
        is_argument = one in arguments
        spellings = [f"#{arguments.index(one)}"] if is_argument else one.opts + one.secondary_opts
        for spelling in spellings:
            inputs[spelling] = {
                "required": one.required,
                "values": 0 if getattr(one, "is_flag", False) else one.nargs,
                "repeats": one.multiple,
                "choices": list(getattr(one.type, "choices", ())),
            }
    found = {name: inputs}
    if isinstance(command, click.Group):
        for word in command.list_commands(context):
            found |= commands(command.get_command(context, word), f"{name} {word}")
    return found


def api_breaks(old, new):
    """What a client of the OpenAPI description `old` would trip over in `new`."""
    for path, methods in old["paths"].items():
        for method, was in methods.items():
            where, now = f"{method.upper()} {path}", new["paths"].get(path, {}).get(method)
            if now is None:
                yield f"{where} is gone"
                continue
            before, after = _parts(was), _parts(now)
            for part, schema in before.items():
                if part not in after:
                    yield f"{where} {part} is gone"
                else:
                    shapes = _Shapes(old, new, sent=not part.startswith("answer"))
                    yield from shapes.breaks(schema, after[part], f"{where} {part}")
            if now.get("requestBody", {}).get("required") and "requestBody" not in was:
                yield f"{where} requires a body"


def _parts(operation):
    given = operation.get("parameters", [])
    parts = {
        "parameters": {
            "properties": {one["name"]: one["schema"] for one in given},
            "required": [one["name"] for one in given if one.get("required")],
        }
    }
    for kind, content in operation.get("requestBody", {}).get("content", {}).items():
        parts[f"body {kind}"] = content["schema"]
    for status, answer in operation["responses"].items():
        parts[f"answer {status}"] = {}
        for kind, content in answer.get("content", {}).items():
            parts[f"answer {status} {kind}"] = content["schema"]
    return parts


class _Shapes:
    """Compares schemas by their shape, since no client sends a component's name."""

    def __init__(self, old, new, *, sent):
        self.old, self.new, self.sent = old, new, sent

    def breaks(self, was, now, where):
        was, now = _resolved(was, self.old), _resolved(now, self.new)
        if "type" in was and now.get("type") != was["type"]:
            yield f"{where} is no {was['type']} any more"
        if "enum" in now:
            lost = [value for value in was.get("enum", []) if value not in now["enum"]]
            yield from (f"{where} lost the value {value!r}" for value in lost)
        if self.sent:
            yield from (f"{where} {how}" for how in _stricter(was, now))
        for name, field in was.get("properties", {}).items():
            if name in now.get("properties", {}):
                yield from self.breaks(field, now["properties"][name], f"{where}.{name}")
            else:
                yield f"{where}.{name} is gone"
        for key in ("items", "additionalProperties"):
            if isinstance(was.get(key), dict) and isinstance(now.get(key), dict):
                yield from self.breaks(was[key], now[key], f"{where}[]")
        for option in was.get("oneOf", []):
            if all(list(self.breaks(option, other, where)) for other in now.get("oneOf", [now])):
                yield f"{where} lost the form {option}"


def _stricter(was, now):
    for name in now.get("required", []):
        if name not in was.get("required", []) and not now["properties"][name].get("readOnly"):
            yield f"requires {name}"
    if was.get("nullable") and not now.get("nullable"):
        yield "refuses null"
    for keys, sign in ((_CEILINGS, 1), (_FLOORS, -1)):
        for key in keys:
            if key in was and key in now and sign * now[key] < sign * was[key]:
                yield f"has a stricter {key}"


def _resolved(schema, description):
    if "$ref" in schema:
        return description["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    for part in schema.get("allOf", []):
        schema = _resolved(part, description) | schema
    return schema


def differences(was, now, skip=(), where=""):
    """Where the JSON value `now` departs from `was`, but for new fields and those in `skip`."""
    if isinstance(was, dict) and isinstance(now, dict):
        for key, value in was.items():
            if key not in now:
                yield f"{where}.{key} is gone"
            elif key not in skip:
                yield from differences(value, now[key], skip, f"{where}.{key}")
    elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        for index, pair in enumerate(zip(was, now, strict=True)):
            yield from differences(*pair, skip, f"{where}[{index}]")
    elif was != now:
        yield f"{where} was {was!r} and is {now!r}"
