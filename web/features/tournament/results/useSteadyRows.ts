// Someone who enters results taps one row after another, so the rows must stay where the thumb expects them.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

const SETTLE = 700;

/** True for a moment after `rows` changes. */
export function useSettling(rows: string): boolean {
  const [settled, setSettled] = useState(rows);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(rows), SETTLE);
    return () => clearTimeout(timer);
  }, [rows]);
  return settled !== rows;
}

/** While `active`, the page scrolls by as much as whatever is above the element grows or shrinks. */
export function useScrollAnchor(active: boolean) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!active) return;
    function measure() {
      const onScreen = element.current?.getBoundingClientRect().top ?? 0;
      return { onScreen, onPage: onScreen + scrollY };
    }
    let before = measure();
    function restore() {
      const now = measure();
      const pushed = Math.abs(now.onPage - before.onPage) >= 1;
      if (pushed && before.onScreen < innerHeight) scrollBy(0, now.onScreen - before.onScreen);
      before = measure();
    }
    const watcher = new ResizeObserver(restore);
    addEventListener("scroll", restore);
    // Not every browser anchors by itself, and none does at the top of a page.
    document.documentElement.style.overflowAnchor = "none";
    watcher.observe(document.body);
    return () => {
      watcher.disconnect();
      removeEventListener("scroll", restore);
      document.documentElement.style.overflowAnchor = "";
    };
  }, [active]);
  return element;
}
