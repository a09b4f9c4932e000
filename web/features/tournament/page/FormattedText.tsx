import type { ComponentChildren } from "preact";
import type { TextNode } from "../../../api";

const ELEMENTS = {
  paragraph: "p",
  heading: "h3",
  bullet_list: "ul",
  list_item: "li",
  blockquote: "blockquote",
  strong: "strong",
  emphasis: "em",
  strikethrough: "s",
  code: "code",
} as const;

/** Draws the server's tree of a text. No string in it is ever read as markup. */
export const FormattedText = ({ nodes }: { nodes: TextNode[] }) => (
  <div class="formatted" dir="auto">
    {nodes.map(draw)}
  </div>
);

function draw(node: TextNode): ComponentChildren {
  const inside = node.text ?? node.children?.map(draw);
  if (node.type === "break") return <br />;
  if (node.type === "rule") return <hr />;
  if (node.type === "ordered_list") return <ol start={node.start ?? 1}>{inside}</ol>;
  if (node.type === "link")
    return (
      // With no referrer, the other site does not learn an unlisted tournament's address.
      <a href={node.href ?? ""} title={node.href ?? ""} target="_blank" rel="noopener noreferrer nofollow ugc">
        {inside}
      </a>
    );
  const Element = node.type !== "text" && ELEMENTS[node.type];
  return Element ? <Element>{inside}</Element> : inside;
}
