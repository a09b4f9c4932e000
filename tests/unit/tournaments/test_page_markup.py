"""What a director types, and the tree that the page draws."""

import pytest
from pydantic import ValidationError

from fairtable_api.tournaments.event_page import TextChanges
from fairtable_domain.markup import excerpt_of, tree_of
from fairtable_runtime.rpc import ApiError
from fairtable_tournaments.event_page.picture_room import Upload, giving_way
from tests.support.limits import stated


def outline(text):
    def shown(node):
        return node.text if node.type == "text" else f"{node.href or node.type}({node.text or inside(node.children)})"

    def inside(nodes):
        return "".join(map(shown, nodes))

    return inside(tree_of(text, "description"))


@pytest.mark.parametrize(
    ("typed", "tree"),
    [
        (
            "# Rules\n**Be** *on* ~~time~~ `now`",
            "heading(Rules)paragraph(strong(Be) emphasis(on) strikethrough(time) code(now))",
        ),
        ("One\nTwo\n\n---\n> Three", "paragraph(Onebreak()Two)rule()blockquote(paragraph(Three))"),
        ("- a\n- b", "bullet_list(list_item(paragraph(a))list_item(paragraph(b)))"),
        ("[map](https://example.org/a?b)", "paragraph(https://example.org/a?b(map))"),
        ("See www.example.org.", "paragraph(See http://www.example.org(www.example.org).)"),
        ("desk@example.org", "paragraph(mailto:desk@example.org(desk@example.org))"),
        ("![logo](https://example.org/a.png)", "paragraph(!https://example.org/a.png(logo))"),
    ],
)
def test_simple_formatting(typed, tree):
    assert outline(typed) == tree


@pytest.mark.parametrize(
    "typed",
    [
        "<script>alert(1)</script> <img src=x> &#x202e; &amp;",
        "[a](javascript:alert(1)) [b](JaVaScRiPt:x) <javascript:x> [c](data:text/html,x)",
        "[a](/account) [b](//host) [c](http:account) ftp://host/file",
        "boop. at 19:00, 5+3, +44 20 7946 0000",
    ],
)
def test_html_and_other_links_stay_as_they_were_typed(typed):
    assert outline(typed) == f"paragraph({typed})"


def test_a_numbered_list_keeps_its_first_number():
    assert tree_of("3. bronze", "prizes")[0].start == 3


def test_the_stated_depth_and_lengths():
    deepest, *_ = stated("Lists, quotations and emphasis")
    assert "deep" in outline(">" * (deepest - 1) + "deep")
    for typed in (">" * deepest + "deep", ">" * 5000, "*" * 3999 + "a" + "*" * 3999):
        with pytest.raises(ApiError, match=r"`description`.* nest"):
            outline(typed)
    for part, most in zip(TextChanges.model_fields, stated("A page's description"), strict=True):
        TextChanges(**{part: "я" * most})
        with pytest.raises(ValidationError):
            TextChanges(**{part: "я" * (most + 1)})


def test_an_excerpt_is_plain_and_short():
    assert excerpt_of(tree_of("# Cup\nCome **ear**ly\n- [map](https://example.org)", "")) == "Cup Come early map"
    assert excerpt_of(tree_of("word " * 100, "")) == "word " * 39 + "word…"
    assert excerpt_of(tree_of("棋" * 500, "")) == "棋" * 199 + "…"


def test_the_oldest_picture_of_a_closed_tournament_gives_way():
    share, room = stated("Stored pictures of one organiser")
    own = {f"own{n}": Upload(10 + n, "club") for n in range(share)}
    assert giving_way(dict(list(own.items())[1:]), "club", ()) is None
    assert giving_way(own | {"older": Upload(0, "other")}, "club", {"own0"}) == "own1"
    with pytest.raises(ApiError, match="no room"):
        giving_way(own | {"older": Upload(0, "other")}, "club", own)

    nearly_full = own | {f"t{n}": Upload(0, f"organiser{n}") for n in range(room - share - 1)}
    assert giving_way(nearly_full, "newcomer", ()) is None
    assert giving_way(nearly_full | {"last": Upload(0, "other")}, "newcomer", ()) == "own0"
