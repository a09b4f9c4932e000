"""Markdown as a small tree. Whoever draws the tree handles no markup, so none can slip through."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from fairtable_api.tournaments.event_page import NodeType, TextNode
from fairtable_runtime.rpc.errors import ApiError

DEEPEST = 10
LONGEST_EXCERPT = 200
_LINK = re.compile(r"https?://[^/?#]|mailto:.", re.IGNORECASE)
_TYPES: dict[str, NodeType] = {
    **{name: name for name in ("paragraph", "heading", "bullet_list", "ordered_list", "list_item", "blockquote")},
    **{name: name for name in ("text", "strong", "link")},
    "hr": "rule",
    "em": "emphasis",
    "s": "strikethrough",
    "code_inline": "code",
    # People expect a line to end where they ended it.
    "softbreak": "break",
    "hardbreak": "break",
}


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_LINK.match(url))


# The preset has every rule off, so HTML, images and entities stay the text that was typed.
_markdown = _Markdown("zero", {"linkify": True}).enable(
    [
        *("heading", "list", "blockquote", "hr"),
        *("newline", "escape", "backticks", "emphasis", "strikethrough", "link", "autolink", "linkify"),
    ]
)


def tree_of(text: str, part: str) -> list[TextNode]:
    """`part` names the text in a refusal."""
    unclosed = [TextNode(type="paragraph")]
    for token in _tokens(text):
        if token.nesting < 0:
            unclosed.pop()
            continue
        unclosed[-1].children.append(node := _node(token))
        if token.nesting > 0:
            if len(unclosed) > DEEPEST:
                detail = f"`{part}`: lists, quotations and emphasis nest at most {DEEPEST} deep"
                raise ApiError("invalid", detail, "nested_too_deep", {"part": part})
            unclosed.append(node)
    return unclosed[0].children


def excerpt_of(nodes: Sequence[TextNode]) -> str:
    lines = textwrap.wrap(" ".join(_plain(nodes).split()), LONGEST_EXCERPT - 1)
    return "".join(lines[:1]) + "…" * (len(lines) > 1)


def _tokens(text: str) -> Iterator[Token]:
    for block in _markdown.parse(text):
        tokens = block.children or [] if block.type == "inline" else [block]
        yield from (token for token in tokens if token.content or token.type != "text")


def _node(token: Token) -> TextNode:
    fields = {"type": _TYPES[token.type.removesuffix("_open")], "text": token.content or None}
    return TextNode.model_validate(fields | {name: token.attrs.get(name) for name in ("href", "start")})


def _plain(nodes: Sequence[TextNode]) -> str:
    apart = ("paragraph", "heading", "break")
    return "".join((node.text or _plain(node.children)) + " " * (node.type in apart) for node in nodes)
