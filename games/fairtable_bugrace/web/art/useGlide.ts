import { reducedMotion, useLayoutEffect, useRef, useState } from "/kit.js";
import { PARTS, type Pose } from "../view";

/** A pose that follows `target` smoothly, arriving after `time` milliseconds. */
export function useGlide(target: Pose, time: number): Pose {
  const shown = useRef(target);
  const [, redraw] = useState(0);
  const still = time === 0 || reducedMotion();
  if (still) shown.current = target;

  useLayoutEffect(() => {
    const from = shown.current;
    if (still || PARTS.every((part) => from[part] === target[part])) return;
    const began = performance.now();
    let request = requestAnimationFrame(function advance() {
      const done = Math.min(1, (performance.now() - began) / time);
      const eased = done * done * (3 - 2 * done);
      const between = PARTS.map((part) => [part, from[part] + (target[part] - from[part]) * eased]);
      shown.current = done < 1 ? Object.fromEntries(between) : target;
      redraw(request);
      if (done < 1) request = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(request);
  }, [still, ...PARTS.map((part) => target[part])]);

  return shown.current;
}
