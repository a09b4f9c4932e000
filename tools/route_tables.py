"""Prints docs/reference/routes.md from the gateway's OpenAPI document. `make routes` saves it."""

from collections import defaultdict
from typing import Any

from fairtable_gateway.app import build_routes

Json = dict[str, Any]

PREAMBLE = """\
# Routes

<!-- Written by `make routes` from the OpenAPI document. Edit the route's docstring, not this file. -->

Routes are under `/api/v1`, unless they begin with a slash. 🔑 marks those that need a token. Under **Takes**,
`?name` is a query parameter, the rest are fields of the JSON body, and bold ones are required.

[The API](api.md) explains how the calls fit together, and has the WebSockets. `/openapi.json` on any site describes
every field. The [glossary](glossary.md) explains older names such as `minutes`, `bundle` and `private`."""


def render(document: Json) -> str:
    sections = defaultdict(list)
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"`{method.upper()} {path.removeprefix('/api/v1/')}`" + (" 🔑" if "security" in operation else "")
            notes = " ".join(operation.get("description", "").split())
            name = operation["summary"].capitalize()
            cells = route, name, _inputs(document, operation), _answer(document, operation), notes
            sections[operation["tags"][0]].append(f"| {' | '.join(cells)} |")
    head = "| Route | Does | Takes | Gives | Notes |\n| --- | --- | --- | --- | --- |"
    tables = ["\n".join([f"## {tag.capitalize()}\n", head, *rows]) for tag, rows in sorted(sections.items())]
    return "\n\n".join([PREAMBLE, *tables])


def _inputs(document: Json, operation: Json) -> str:
    query = [parameter for parameter in operation.get("parameters", []) if parameter["in"] == "query"]
    required = {f"?{parameter['name']}": parameter["required"] for parameter in query}
    content = operation.get("requestBody", {}).get("content", {})
    body = _json_schema(document, content)
    required |= {name: name in body.get("required", []) for name in body.get("properties", {})}
    names = [f"**`{name}`**" if needed else f"`{name}`" for name, needed in required.items()]
    if content and "properties" not in body:
        names.append("a file as the body")
    return ", ".join(names) + "".join(_page_size(each["schema"]) for each in query if each["name"] == "limit")


def _page_size(limit: Json) -> str:
    default = f"{limit['default']} by default, and " if "default" in limit else ""
    return f". `limit` is {default}at most {limit.get('anyOf', [limit])[0]['maximum']:,}."


def _answer(document: Json, operation: Json) -> str:
    status = min(operation["responses"])
    content = operation["responses"][status].get("content", {})
    schema = _json_schema(document, content)
    fields = [f"`{name}`" for name in schema.get("properties", {})]
    # A long list would bury the table, and many routes share the same few large answers.
    gives = f"the schema `{schema['title']}`" if len(fields) > 8 else ", ".join(fields or content)
    return f"{status}: {gives}" if gives else status


def _json_schema(document: Json, content: Json) -> Json:
    given = content.get("application/json", {}).get("schema", {})
    schema: Json = given.get("anyOf", [given])[0]
    named: dict[str, Json] = document["components"]["schemas"]
    return named[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


if __name__ == "__main__":
    print(render(build_routes().openapi()))
