const STROKES = {
  first: "M6 5v14M18 6l-7 6 7 6",
  back: "m15 6-7 6 7 6",
  forward: "m9 6 7 6-7 6",
  last: "M18 5v14M6 6l7 6-7 6",
  play: "M7 5v14l12-7z",
  pause: "M8 5v14M16 5v14",
  sound: "M4 10v4h3l5 4V6l-5 4zM16 9q2.5 3 0 6M18.5 6q5 6 0 12",
  muted: "M4 10v4h3l5 4V6l-5 4zM16 9.5l5 5m0-5-5 5",
  moon: "M19 14.5A8 8 0 1 1 9.5 5a6.5 6.5 0 0 0 9.5 9.5",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2v2m0 16v2M2 12h2m16 0h2M5 5l1.5 1.5m11 11L19 19M5 19l1.5-1.5m11-11L19 5",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21q1-6 8-6t8 6",
  bell: "M5 17q2-2 2-7a5 5 0 0 1 10 0q0 5 2 7zM10 20.5h4M12 3v2",
  link: "M10 14l4-4M8.5 11.5 6 14a3 3 0 0 0 4 4l2.5-2.5m3-3L18 10a3 3 0 0 0-4-4l-2.5 2.5",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  cup: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4q0 5 4 5m9-5h3q0 5-4 5M12 14v6m-4 0h8",
  chart: "M5 20v-7m7 7V4m7 16V9",
  speech: "M4 5h16v11h-9l-4 4v-4H4z",
  scales: "M12 4v16m-4 0h8M5 7h14M6 7l-3 7q3 3 6 0zm12 0-3 7q3 3 6 0z",
  eye: "M2 12q4-7 10-7t10 7q-4 7-10 7T2 12M12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  sliders: "M4 7h9m4 0h3M4 17h3m4 0h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  tick: "m5 13 4.5 4.5L19 7",
  cross: "M6 6l12 12M18 6 6 18",
};

export type IconName = keyof typeof STROKES;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}

/** It stays focusable when it is `unavailable`, so that a keyboard does not lose its place. */
export function IconButton(props: { icon: IconName; label: string; unavailable?: boolean; onClick(): void }) {
  const { icon, label, unavailable = false, onClick } = props;
  return (
    <button
      type="button"
      class="button quiet"
      aria-label={label}
      title={label}
      aria-disabled={unavailable}
      onClick={() => unavailable || onClick()}
    >
      <Icon name={icon} />
    </button>
  );
}
