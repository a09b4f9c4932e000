import { useState } from "preact/hooks";
import { Mark } from "./art/portraits";
import { Caption, Card, Cards } from "./Card";
import { CloseUp, type Runner } from "./CloseUp";
import { cardName, words } from "./format";
import { type RaceControls, type RaceFrame, receiver } from "./view";

interface Props {
  frame: RaceFrame;
  runner: Runner;
  names: string[];
  controls: RaceControls | null;
  hints: boolean;
}

export function Draft({ frame: { view, legal, looks }, runner, names, controls, hints }: Props) {
  const [pointed, point] = useState<string>();
  const { pack = [], hand = [], kept } = view;
  const next = receiver(view, runner.seat);
  return (
    <>
      <div class="race-bench">
        <CloseUp runner={runner} lit={kept ?? pointed} />
        <div class="race-choices">
          {kept ? (
            <div class="race-leaving">
              <Cards label={words.pack} cards={pack} />
            </div>
          ) : (
            <ul class="race-cards race-dealt" aria-label={words.pack}>
              {pack.map((card, place) => {
                const open = controls && legal.includes(`keep ${card}`);
                return (
                  <li key={place}>
                    <button
                      type="button"
                      data-card={open ? card : undefined}
                      data-first={place === 0 ? "" : undefined}
                      aria-disabled={!open}
                      onClick={() => open && controls.act(`keep ${card}`).catch(() => {})}
                      onPointerEnter={() => point(card)}
                      onPointerLeave={() => point(undefined)}
                      onFocus={({ currentTarget }) => currentTarget.matches(":focus-visible") && point(card)}
                      onBlur={() => point(undefined)}
                    >
                      <Card card={card} />
                      <Caption card={card} says={words.keep(cardName(card))} />
                    </button>
                  </li>
                );
              })}
            </ul>
          )}
          <p class="race-note">
            <span class="unseen">{words[view.passing]} </span>
            {words.passTo}{" "}
            <span class="race-name">
              <Mark seat={next} look={looks[next]} /> <bdi>{names[next]}</bdi>
            </span>
          </p>
        </div>
      </div>
      <div class="race-held">
        <span aria-hidden="true">{words.hand}</span>
        <Cards label={words.hand} cards={hand} size={view.mode === "expert" ? 4 : 2} />
      </div>
      {hints && view.round < 4 && <p class="hint">{view.round === 1 ? words.hintDraft : words.hintBalance}</p>}
    </>
  );
}
