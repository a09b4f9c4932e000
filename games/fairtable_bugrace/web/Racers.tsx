import { inOrderOfPlace, t } from "/kit.js";
import { Mark } from "./art/portraits";
import { Cards } from "./Card";
import { progressOf } from "./narration";
import { type RaceFrame, type Stride, stridesOf, type View } from "./view";

function cardGroups(view: View, seat: number): [label: string, cards: (string | Stride)[]][] {
  const secrets = view.phase === "draft" || view.phase === "run" ? view.seats?.[seat] : null;
  if (!secrets) return view.retired.includes(seat) ? [] : [[t("bugrace.lastRun"), stridesOf(view.runs[seat] ?? "")]];
  if (secrets.run) return [[t("bugrace.planned"), stridesOf(secrets.run)]];
  return [
    [t("bugrace.hand"), secrets.hand],
    [t("bugrace.pack"), secrets.pack],
  ];
}

/** For whoever is not racing: each seat's last run, or in a replay its cards. */
export function Racers({ frame: { view, looks, places }, names }: { frame: RaceFrame; names: string[] }) {
  return (
    <ul class="race-racers">
      {inOrderOfPlace(names, places).map((seat) => (
        <li key={seat}>
          <p>
            <span class="race-name">
              {places && <span class="race-rank">{t("bugrace.place", { place: places[seat] ?? 0 })}</span>}
              <Mark seat={seat} look={looks[seat]} /> <bdi class="one-line">{names[seat]}</bdi>
            </span>{" "}
            <span class="faint">{progressOf(view, seat)}</span>
          </p>
          <div class="race-card-groups">
            {cardGroups(view, seat)
              .filter(([, cards]) => cards.length)
              .map(([label, cards]) => (
                <div key={label}>
                  <span aria-hidden="true">{label}</span>
                  <Cards label={label} cards={cards} />
                </div>
              ))}
          </div>
        </li>
      ))}
    </ul>
  );
}
