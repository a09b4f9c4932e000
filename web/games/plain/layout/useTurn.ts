import { useMemo, useState } from "preact/hooks";
import type { Frame } from "../../../api";
import { choicesAfter, routesOf } from "./clicks";
import { clicksIn } from "./parts";

/** A move in the making. Without a layout it has no clicks, and every action is `whole`. */
export interface Turn {
  /** The viewer has a seat, so what has a click is a button. */
  seated: boolean;
  /** Some legal action is made by clicks. */
  clickable: boolean;
  /** The clicks so far. */
  made: string[];
  /** The clicks that may come next. */
  open: Set<string>;
  /** The actions that need no more clicks. */
  whole: string[];
  /** The click under the pointer or the keyboard's focus. */
  pointed: string | null;
  /** A tap on something small has pointed at it, and another would click it. */
  tapped: boolean;
  point(click: string | null, tapped?: boolean): void;
  /** Whether a click goes on with the move, takes a click back, or starts another move. */
  accepts(click: string): boolean;
  click(click: string): void;
  takeBack(): void;
}

/** `act` is null while a click must do nothing. */
export function useTurn(frame: Frame, act: ((action: string) => void) | null): Turn {
  const routes = useMemo(() => routesOf(frame.legal, clicksIn(frame.layout ?? [])), [frame]);
  const [held, setHeld] = useState({ step: frame.step, clicks: [] as string[] });
  const [pointer, setPointer] = useState({ click: "", tapped: false });
  const first = useMemo(() => choicesAfter(routes, []), [routes]);
  const later = useMemo(() => choicesAfter(routes, held.clicks), [routes, held]);
  // Where several decide at once, another seat's choice can close the way that these clicks had begun.
  const going = act !== null && held.step === frame.step && later.open.size + later.whole.length > 0;
  const made = going ? held.clicks : [];
  const { open, whole } = going ? later : first;
  const hold = (clicks: string[]) => setHeld({ step: frame.step, clicks });
  const accepts = (click: string) => act !== null && (open.has(click) || made.includes(click) || first.open.has(click));

  function click(next: string) {
    if (!accepts(next)) return;
    if (!open.has(next) && made.includes(next)) return hold(made.slice(0, made.lastIndexOf(next)));
    const clicks = open.has(next) ? [...made, next] : [next];
    const after = choicesAfter(routes, clicks);
    const only = !after.open.size && after.whole.length === 1 ? after.whole[0] : undefined;
    hold(only === undefined ? clicks : []);
    if (only !== undefined) act?.(only);
  }

  return {
    seated: frame.you !== null,
    clickable: first.open.size > 0,
    made,
    open: act ? open : new Set(),
    whole,
    pointed: accepts(pointer.click) ? pointer.click : null,
    tapped: accepts(pointer.click) && pointer.tapped,
    point: (click, tapped = false) => setPointer({ click: click ?? "", tapped }),
    accepts,
    click,
    takeBack: () => hold(made.slice(0, -1)),
  };
}
