"""What a caller who was written for one OpenAPI schema would miss in another. Additions are no break."""

import math
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_FORMS = ("pattern", "format", "multipleOf", "uniqueItems")


def breaks(old: Json, new: Json) -> list[str]:
    found: list[str] = []
    for path, methods in old["paths"].items():
        for method, was in methods.items():
            route, now = f"{method.upper()} {path}", new["paths"].get(path, {}).get(method)
            if now is None:
                found.append(f"{route}: the route is gone")
            else:
                if now.get("operationId") != was["operationId"]:
                    found.append(f"{route}: the operation id is no longer {was['operationId']}")
                found += _inputs(_Shapes(old, new, sent=True), was, now, route)
                found += _answers(_Shapes(old, new, sent=False), was, now, route)
    return found


def _inputs(shapes: "_Shapes", was: Json, now: Json, route: str) -> Iterator[str]:
    yield from shapes.compare(_parameters(was), _parameters(now), f"{route} parameters")
    old_body, new_body = was.get("requestBody", {}), now.get("requestBody", {})
    if new_body.get("required") and not old_body.get("required"):
        yield f"{route}: a body is newly required"
    if now.get("security") and not was.get("security"):
        yield f"{route}: a token is newly required"
    yield from shapes.contents(old_body, new_body, f"{route} body")


def _answers(shapes: "_Shapes", was: Json, now: Json, route: str) -> Iterator[str]:
    for status, answer in was["responses"].items():
        if status in now["responses"]:
            yield from shapes.contents(answer, now["responses"][status], f"{route} answer {status}")
        else:
            yield f"{route}: the answer {status} is gone"


def _parameters(operation: Json) -> Json:
    """As the fields of one object."""
    named = {f"{each['in']} {each['name']}": each for each in operation.get("parameters", ())}
    return {
        "type": "object",
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


class _Shapes:
    def __init__(self, old: Json, new: Json, sent: bool) -> None:
        """What is `sent` may be widened; what is answered may not."""
        self._old, self._new, self._sent = old, new, sent
        self._within: list[tuple[int, int]] = []

    def contents(self, was: Json, now: Json, where: str) -> Iterator[str]:
        for kind, content in was.get("content", {}).items():
            if kind in now.get("content", {}):
                yield from self.compare(content.get("schema", {}), now["content"][kind].get("schema", {}), where)
            else:
                yield f"{where}: {kind} is gone"

    def compare(self, was: Json, now: Json, where: str) -> list[str]:
        # A shape may hold itself.
        if (pair := (id(was), id(now))) in self._within:
            return []
        olds, news = _alternatives(was, self._old), _alternatives(now, self._new)
        rivals = [[new for new in news if self._fits(old, new)] for old in olds]
        strangers = [new for new in news if not any(self._fits(old, new) for old in olds)]
        if not all(rivals) or (strangers and not self._sent):
            return [f"{where}: the type was {_types(olds)} and is {_types(news)}"]
        self._within.append(pair)
        nearest = [
            min(([*self._one(old, new, where)] for new in fitting), key=len)
            for old, fitting in zip(olds, rivals, strict=True)
        ]
        self._within.pop()
        return [fault for faults in nearest for fault in faults]

    def _fits(self, old: Json, new: Json) -> bool:
        was, now = old.get("type"), new.get("type")
        return was == now or ((now is None or (was, now) == ("integer", "number")) if self._sent else was is None)

    def _one(self, was: Json, now: Json, where: str) -> Iterator[str]:
        if (values := _values(now)) is not None:
            yield from (f"{where}: the value {value!r} is gone" for value in _values(was) or () if value not in values)
        fields = now.get("properties", {})
        for name, field in was.get("properties", {}).items():
            yield from (
                self.compare(field, fields[name], f"{where}.{name}") if name in fields else [f"{where}.{name} is gone"]
            )
        for part in ("items", "additionalProperties"):
            if (
                isinstance(was.get(part, {}), dict)
                and isinstance(now.get(part, {}), dict)
                and (part in was or part in now)
            ):
                yield from self.compare(was.get(part, {}), now.get(part, {}), f"{where}[]")
        for old, new in zip(was.get("prefixItems", ()), now.get("prefixItems", ()), strict=False):
            yield from self.compare(old, new, f"{where}[]")
        needed, needs = set(was.get("required", ())), set(now.get("required", ()))
        if self._sent:
            yield from (f"{where}.{name} is newly required" for name in sorted(needs - needed))
            yield from (f"{where}: `{limit}` is narrower" for limit in _narrowed(was, now))
        else:
            yield from (f"{where}.{name} may now be missing" for name in sorted(needed - needs) if name in fields)


def _narrowed(was: Json, now: Json) -> Iterator[str]:
    yield from (limit for limit in _CEILINGS if now.get(limit, math.inf) < was.get(limit, math.inf))
    yield from (limit for limit in _FLOORS if now.get(limit, -math.inf) > was.get(limit, -math.inf))
    # Whether one pattern takes all that another does is for a person to say.
    yield from (form for form in _FORMS if form in now and now[form] != was.get(form))
    if _values(was) is None and _values(now) is not None:
        yield "enum"
    if now.get("additionalProperties") is False and was.get("additionalProperties") is not False:
        yield "additionalProperties"


def _alternatives(shape: Json, document: Json) -> list[Json]:
    if "$ref" in shape:
        return _alternatives(document["components"]["schemas"][shape["$ref"].rpartition("/")[2]], document)
    if options := shape.get("anyOf") or shape.get("oneOf"):
        beside = {name: value for name, value in shape.items() if name not in ("anyOf", "oneOf")}
        return [beside | each for option in options for each in _alternatives(option, document)]
    return [shape]


def _values(shape: Json) -> list[Any] | None:
    return [shape["const"]] if "const" in shape else shape.get("enum")


def _types(shapes: list[Json]) -> str:
    return " or ".join(shape.get("type", "anything") for shape in shapes)
