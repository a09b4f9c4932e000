import { useMemo, useState } from "preact/hooks";
import { Button } from "../../components";
import { t } from "../../i18n";
import type { BoardProps } from "../game";
import { ActionButtons } from "./ActionButtons";
import { Layout } from "./layout/Layout";
import { type Turn, useTurn } from "./layout/useTurn";
import { useFit } from "./useFit";
import { ViewData } from "./ViewData";
import type { Messages } from "./words";

/** The frame's layout, or else its view as it is; and below it, whatever cannot be clicked there. */
export function Board(props: BoardProps<unknown, unknown> & { messages: Messages }) {
  const { frame, history, names, controls, messages } = props;
  // The page has already shown a refusal.
  const act = controls && ((action: string) => void controls.act(action).catch(() => {}));
  const turn = useTurn(frame, act);
  const [listing, setListing] = useState(false);
  const { box, content } = useFit();
  // The newest frame need not be a move: the result follows hard on the last one.
  const moved = history.findLastIndex(({ cause }) => cause === "acted");
  const before = history[moved - 1] ?? frame;
  // Settled when the move arrives, so that a later render neither starts nor stops its animation.
  const animate = useMemo(() => props.animate, [frame.id, moved]);
  const actions = listing && !turn.made.length ? frame.legal : turn.whole;

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the key bubbles up from the buttons inside
    <div
      ref={box}
      class={`plain-table ${frame.layout ? "" : "of-view"} ${turn.seated ? "seated" : ""}`}
      onKeyDown={({ key }) => key === "Escape" && turn.takeBack()}
    >
      <div ref={content} class={`plain-content ${animate ? "animated" : ""} ${turn.made.length ? "moving" : ""}`}>
        {frame.layout ? (
          <Layout parts={frame.layout} before={before.layout ?? []} names={names} messages={messages} turn={turn} />
        ) : (
          <ViewData view={frame.view} before={before.view} names={names} messages={messages} />
        )}
      </div>
      {turn.seated && (
        <div class="plain-controls">
          <div class="plain-prompt">
            <p aria-live="polite">{frame.legal.length > 0 && prompt(turn, props.hints)}</p>
            {turn.made.length > 0 && <Button label={t("plain.takeBack")} onClick={turn.takeBack} />}
            {turn.clickable && !turn.made.length && (
              <Button
                label={t("plain.allMoves")}
                tone="quiet"
                aria-expanded={listing}
                onClick={() => setListing(!listing)}
              />
            )}
          </div>
          {actions.length > 0 && (
            <ActionButtons key={`${frame.step} ${turn.made}`} actions={actions} messages={messages} act={act} />
          )}
        </div>
      )}
    </div>
  );
}

function prompt({ clickable, made, open, tapped }: Turn, hints: boolean): string {
  if (tapped) return t("plain.tapAgain");
  if (!made.length) return hints ? t(clickable ? "plain.chooseOnBoard" : "plain.pressMove") : "";
  return t(open.size ? "plain.chooseNext" : "plain.chooseMove", { chosen: made.join(", ") });
}
