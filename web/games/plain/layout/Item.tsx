import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { t } from "../../../i18n";
import { spoken } from "./parts";
import type { Turn } from "./useTurn";

/** In pixels. A finger easily misses anything smaller, so there the first tap only points. */
const FINGER = 24;

interface Props {
  item: { click?: string; marked?: boolean };
  /** What a screen reader calls it. */
  name: string;
  changed: boolean;
  turn: Turn;
  look: string;
  /** Makes it a button even for someone who cannot click, who then walks a grid by it. */
  cell?: JSX.IntrinsicElements["button"];
  children: ComponentChildren;
}

/** A cell, a card, a space or a counter. */
export function Item({ item: { click = "", marked }, name, changed, turn, look, cell, children }: Props) {
  const touched = useRef(false);
  const [open, picked] = [turn.open.has(click), turn.made.includes(click)];
  const states = { open, picked, marked, changed, pointed: click === turn.pointed };
  const shown = {
    class: ["plain-item", look, ...Object.entries(states).flatMap(([state, on]) => (on ? state : []))].join(" "),
    "aria-label": spoken(
      name,
      marked && t("plain.marked"),
      changed && t("plain.lastChange"),
      picked && t("plain.chosen"),
    ),
  };
  if (!cell && !(click && turn.seated))
    return (
      <span role="img" {...shown}>
        {children}
      </span>
    );

  function press({ detail, currentTarget }: MouseEvent & { currentTarget: HTMLElement }) {
    // A click made with a key has no count.
    const unsure = detail > 0 && touched.current && currentTarget.offsetWidth < FINGER;
    if (unsure && turn.pointed !== click) return turn.point(click, true);
    // The second click of a double click would take the first one back.
    if (unsure || detail < 2) turn.click(click);
    if (touched.current) turn.point(null);
  }

  return (
    <button
      type="button"
      {...shown}
      data-click={click || undefined}
      tabIndex={turn.accepts(click) ? 0 : -1}
      aria-disabled={!turn.accepts(click)}
      onPointerDown={({ pointerType }) => {
        touched.current = pointerType !== "mouse";
      }}
      onPointerEnter={({ pointerType }) => pointerType === "mouse" && turn.point(click)}
      onPointerLeave={({ pointerType }) => pointerType === "mouse" && turn.point(null)}
      onFocus={({ currentTarget }) => currentTarget.matches(":focus-visible") && turn.point(click)}
      onBlur={() => click === turn.pointed && !touched.current && turn.point(null)}
      onClick={press}
      {...cell}
    >
      {children}
    </button>
  );
}
