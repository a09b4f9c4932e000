const PATHS = {
  chosen: "M3 8.5l3.5 3.5L13 4.5",
  choosing: "M3 8h.1M8 8h.1M13 8h.1",
  retired: "M4 4l8 8m0-8-8 8",
  finished: "M4 14V2.5h9L10.5 6 13 9.5H4",
  undo: "M6 3 2.5 6.5 6 10M3 6.5h7a3.5 3.5 0 0 1 0 7H8",
};

export const Icon = ({ name }: { name: keyof typeof PATHS }) => (
  <svg class="icon race-icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
