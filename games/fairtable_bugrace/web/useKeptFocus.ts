import { useLayoutEffect, useRef } from "/kit.js";

/**
 * A decision's buttons vanish once it is made. Focus then rests on the panel's heading,
 * and moves to the element marked `data-first` when the next decision opens.
 */
export function useKeptFocus(decision: number | null) {
  const panel = useRef<HTMLElement>(null);
  const previous = useRef(decision);
  const wasWithin = panel.current?.contains(document.activeElement);

  useLayoutEffect(() => {
    const opened = decision !== null && decision !== previous.current;
    previous.current = decision;
    if (!wasWithin || (!opened && panel.current?.contains(document.activeElement))) return;
    const first = decision === null ? null : panel.current?.querySelector<HTMLElement>("[data-first]");
    (first ?? panel.current?.querySelector("h2"))?.focus({ preventScroll: true });
  });

  return panel;
}
