import { t, useState } from "/kit.js";
import { Mark } from "./art/portraits";
import { Caption, Card, Cards } from "./Card";
import { CloseUp, type PanelProps } from "./CloseUp";
import { cardName } from "./format";
import { type RaceFrame, receiver } from "./view";

export function Draft({ frame, names, runner, controls, hints }: PanelProps & { frame: RaceFrame; names: string[] }) {
  const { view, legal, looks } = frame;
  const [pointed, point] = useState("");
  const { pack = [], hand = [], kept } = view;
  const next = receiver(view, runner.seat);
  return (
    <>
      <div class="race-workspace">
        <CloseUp runner={runner} lit={kept ?? pointed} />
        <div class="race-choices">
          {kept ? (
            <div class="race-leaving">
              <Cards label={t("bugrace.pack")} cards={pack} />
            </div>
          ) : (
            <ul class="race-cards race-dealt" aria-label={t("bugrace.pack")}>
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
                      onPointerLeave={() => point("")}
                      onFocus={({ currentTarget }) => currentTarget.matches(":focus-visible") && point(card)}
                      onBlur={() => point("")}
                    >
                      <Card card={card} />
                      <Caption card={card} says={t("bugrace.keepCard", { card: cardName(card) })} />
                    </button>
                  </li>
                );
              })}
            </ul>
          )}
          <p class="race-note">
            <span class="unseen">{t(`bugrace.passing.${view.passing}`)} </span>
            {t("bugrace.restGoesTo")}{" "}
            <span class="race-name">
              <Mark seat={next} look={looks[next]} /> <bdi class="one-line">{names[next]}</bdi>
            </span>
          </p>
        </div>
      </div>
      <div class="race-held">
        <span aria-hidden="true">{t("bugrace.hand")}</span>
        <Cards label={t("bugrace.hand")} cards={hand} size={view.mode === "expert" ? 4 : 2} />
      </div>
      {hints && view.round < 4 && (
        <p class="hint">{view.round === 1 ? t("bugrace.hintDraft") : t("bugrace.hintBalance")}</p>
      )}
    </>
  );
}
