import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * Measures for the styles. `--besides` is the height of all but the grids, which take what is left of the board's.
 * `--scale` makes the whole fit the square of a tile or an overlay.
 */
export function useFit() {
  const [box, content] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  useLayoutEffect(() => {
    const [outer, inner] = [box.current, content.current];
    if (!outer || !inner) return;
    let waiting = 0;
    const measure = () => {
      const grids = Array.from(inner.querySelectorAll<HTMLElement>(".plain-grid"));
      const besides = grids.reduce((left, grid) => left - grid.offsetHeight, inner.offsetHeight);
      // Heights are rounded, and a pixel's difference must not start another round of measuring.
      if (!(Math.abs(besides - Number.parseFloat(inner.style.getPropertyValue("--besides"))) <= 2))
        inner.style.setProperty("--besides", `${besides}px`);
      inner.style.setProperty("--grids", String(grids.length));
      inner.style.setProperty(
        "--scale",
        String(outer.offsetWidth / Math.max(inner.offsetWidth, inner.offsetHeight, 1)),
      );
    };
    // A size that changes inside the observer's own call is reported as an error.
    const observer = new ResizeObserver(() => {
      cancelAnimationFrame(waiting);
      waiting = requestAnimationFrame(measure);
    });
    observer.observe(outer);
    observer.observe(inner);
    measure();
    return () => {
      observer.disconnect();
      cancelAnimationFrame(waiting);
    };
  }, []);
  return { box, content };
}
