import { Owner } from "../Mark";
import { labelText, type Messages } from "../words";
import { Cards } from "./Cards";
import { Counters } from "./Counters";
import { Grid } from "./Grid";
import { keyed, type Part, type PartProps, spoken } from "./parts";
import { Track } from "./Track";
import type { Turn } from "./useTurn";

const keyedParts = (parts: Part[]) => keyed(parts, ({ type, seat, label }) => `${type}/${seat}/${label}`);

export function Layout(props: { parts: Part[]; before: Part[]; names: string[]; messages: Messages; turn: Turn }) {
  const { names, messages, turn } = props;
  const earlier = keyedParts(props.before);
  const text = (label?: string) => labelText(messages, label);
  return (
    <div class="plain-layout">
      {[...keyedParts(props.parts)].map(([key, part]) => {
        const owner = typeof part.seat === "number" && <Owner seat={part.seat} names={names} />;
        if (part.type === "text")
          return (
            <p key={key} class="plain-text">
              {owner}
              <bdi>{labelText(messages, part.label, part.values)}</bdi>
            </p>
          );
        return (
          <fieldset
            key={key}
            class={`plain-part of-${kindOf(part)}`}
            aria-label={spoken(names[part.seat ?? -1], text(part.label)) || undefined}
          >
            {(owner || part.label) && (
              <p class="plain-caption" aria-hidden="true">
                {owner}
                <bdi class="one-line">{text(part.label)}</bdi>
              </p>
            )}
            <Body part={part} before={earlier.get(key)} names={names} text={text} turn={turn} />
          </fieldset>
        );
      })}
    </div>
  );
}

/** It settles the part's width. Hands that lie face down stand side by side, and an open one has a row to itself. */
function kindOf(part: Part): string {
  if (part.type !== "cards") return part.type;
  if (part.stacked) return "pile";
  if (typeof part.seat !== "number") return "cards";
  return part.cards.every((card) => card.face_down) ? "hand" : "open-hand";
}

function Body({ part, before, ...rest }: PartProps<Part>) {
  // A key names the type, so `before` is of the same one.
  if (part.type === "grid") return <Grid part={part} before={before as typeof part} {...rest} />;
  if (part.type === "cards") return <Cards part={part} before={before as typeof part} {...rest} />;
  if (part.type === "track") return <Track part={part} before={before as typeof part} {...rest} />;
  return part.type === "counters" ? <Counters part={part} before={before as typeof part} {...rest} /> : null;
}
