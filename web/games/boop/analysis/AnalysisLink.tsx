import type { Frame } from "../../../api/shapes";
import { Icon } from "../../../components/Icon";
import { words } from "../../../features/analysis/format";
import type { View } from "../view";
import { addressOf } from "./positions";

/** To the analysis board, at the last of these frames of boop. from which the game could go on. */
export function ExploreLink({ frames }: { frames: Frame[] }) {
  const view = (frames as Frame<View>[]).findLast((frame) => !frame.view.winning.length)?.view;
  if (!view) return null;
  return (
    <a class="button" href={addressOf(view.position)}>
      <Icon name="chart" />
      {words.explore}
    </a>
  );
}
