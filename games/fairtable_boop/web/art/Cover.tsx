import { Quilt } from "./Bed";
import { Cat } from "./Cat";

export function Cover() {
  return (
    <svg viewBox="0 0 300 200" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      <g transform="rotate(-8 150 100) translate(-45 -55) scale(.78)">
        <Quilt columns={5} rows={4} />
      </g>
      <g transform="translate(48 128) rotate(-6) scale(1.05)">
        <Cat seat={0} piece="kitten" />
      </g>
      <g transform="translate(134 104) scale(1.35)">
        <Cat seat={0} piece="cat" mood="happy" />
      </g>
      <path class="boop-whoosh" d="M196 72l14-9M201 88l17-5M204 105l15 1" />
      <g transform="translate(250 80) rotate(22) scale(1.15)">
        <Cat seat={1} piece="kitten" mood="startled" />
      </g>
    </svg>
  );
}
