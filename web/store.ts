import { useLayoutEffect, useState } from "preact/hooks";

/** A value that the whole page shares. A component that calls `use` is drawn again when it changes. */
export function createStore<Value>(value: Value) {
  const watchers = new Set<(next: Value) => void>();
  return {
    get: (): Value => value,
    set(next: Value): void {
      value = next;
      for (const watcher of watchers) watcher(next);
    },
    /** For what lasts as long as the page. */
    watch: (watcher: (next: Value) => void): void => void watchers.add(watcher),
    use: function useStore(): Value {
      const [, redraw] = useState(value);
      useLayoutEffect(() => {
        const watcher = (next: Value) => redraw(() => next);
        watchers.add(watcher);
        watcher(value);
        return () => void watchers.delete(watcher);
      }, []);
      return value;
    },
  };
}
