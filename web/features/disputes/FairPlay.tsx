import { useEffect, useState } from "preact/hooks";
import { type AskedPosition, type Case, type Estimate, type FairPlay, type SeatFairPlay, useQuery } from "../../api";
import { Alert, Button, Card, DataTable, ErrorMessage } from "../../components";
import { gameNamed } from "../../games";
import { language, listed, t } from "../../i18n";
import { runs, waits } from "./case";
import { namesOf, secondsOf } from "./format";

const percent = (share: number) => share.toLocaleString(language(), { style: "percent" });
const points = (share: number) => (100 * share).toLocaleString(language(), { maximumFractionDigits: 1 });
const seconds = (value: number) => secondsOf(Math.round(value * 10) * 100);
const FIGURES = [
  ["agreement", percent],
  ["given_away", points],
  ["seconds", seconds],
] as const;

/** It costs the server many searches, so nothing is fetched until the arbiter asks. */
export function FairPlaySection({ dispute }: { dispute: Case }) {
  const [wanted, setWanted] = useState(false);
  if (!gameNamed(dispute.game)?.info.fair_play || (waits(dispute) && !dispute.may_rule)) return null;
  return (
    <Card title={t("fairPlay.title")} tone="fair-play">
      <p class="faint">{t("fairPlay.notAVerdict")}</p>
      {runs(dispute.match_status) ? (
        <p>{t("error.not_over")}</p>
      ) : (
        <div class="row">
          <Button
            label={t(wanted ? "fairPlay.hide" : "fairPlay.show")}
            aria-expanded={wanted}
            onClick={() => setWanted(!wanted)}
          />
        </div>
      )}
      {wanted && <Report dispute={dispute} />}
    </Card>
  );
}

function Report({ dispute }: { dispute: Case }) {
  const { answer, error, refresh } = useQuery<FairPlay>(`cases/${dispute.id}/fair-play`);
  // The server waits a few seconds before it says that it is not ready.
  useEffect(() => void (answer && !answer.ready && refresh()), [answer]);
  if (!answer?.ready) return error ? <ErrorMessage error={error} /> : <p role="status">{t("fairPlay.working")}</p>;
  return (
    <>
      {answer.incomplete.length > 0 && (
        <Alert>{t("fairPlay.incomplete", { routes: routeNames(answer.incomplete) })}</Alert>
      )}
      <div class="columns">
        {answer.seats.map((seat) => (
          <PlayerReport key={seat.seat} name={namesOf(dispute)[seat.seat] ?? ""} report={seat} />
        ))}
      </div>
      <p class="hint">{t("fairPlay.whoAsked")}</p>
      <p class="faint">{t("fairPlay.howToRead")}</p>
    </>
  );
}

const routeNames = (routes: AskedPosition["routes"]) => listed(routes.map((route) => t(`fairPlay.route.${route}`)));

function PlayerReport({ name, report }: { name: string; report: SeatFairPlay }) {
  const { this_game, earlier_games, asked, turns, followed } = report;
  return (
    <div class="stack">
      <h3>
        <bdi>{name}</bdi>
      </h3>
      <DataTable
        columns={[
          { text: t("fairPlay.figure") },
          t("fairPlay.thisGame"),
          t("fairPlay.earlierGames", { count: earlier_games.games }),
        ]}
      >
        {FIGURES.map(([figure, written]) => (
          <tr key={figure}>
            <th scope="row" class="name">
              {t(`fairPlay.figure.${figure}`)}
            </th>
            <EstimateCell estimate={this_game[figure]} written={written} />
            <EstimateCell estimate={earlier_games[figure]} written={written} />
          </tr>
        ))}
      </DataTable>
      <p>
        {t("fairPlay.asked", { count: asked.filter(({ common }) => !common).length, turns })}{" "}
        {followed &&
          t("fairPlay.followed", {
            count: Math.round(followed.value * followed.moves),
            advised: followed.moves,
            range: range(followed, percent),
          })}
      </p>
      {asked.length > 0 && (
        <details>
          <summary>{t("fairPlay.eachPosition", { count: asked.length })}</summary>
          <ul>
            {asked.map((position) => (
              <AskedItem key={position.move} {...position} />
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}

const range = ({ low, high }: Estimate, written: (value: number) => string): string =>
  low === null || high === null ? t("fairPlay.noRange") : `${written(low)} – ${written(high)}`;

function EstimateCell({ estimate, written }: { estimate: Estimate | null; written(value: number): string }) {
  if (!estimate) return <td class="faint">{t("fairPlay.moves", { count: 0 })}</td>;
  return (
    <td>
      <b>{written(estimate.value)}</b>
      <p class="faint">{range(estimate, written)}</p>
      <p class="faint">{t("fairPlay.moves", { count: estimate.moves })}</p>
    </td>
  );
}

function AskedItem({ move, after, routes, advice, played, followed, common, before_public }: AskedPosition) {
  const sentences = [
    t("fairPlay.askedAt", { after: seconds(after), routes: routeNames(routes) }),
    advice.length ? t("fairPlay.advice", { advice: listed(advice) }) : t("fairPlay.noAdvice"),
    played ? t(followed ? "fairPlay.playedAdvice" : "fairPlay.played", { played }) : t("fairPlay.notPlayed"),
    before_public && t("fairPlay.beforePublic"),
    common && t("fairPlay.common"),
  ];
  return (
    <li class={common ? "faint" : undefined}>
      <b>{t("fairPlay.move", { move })}</b> {sentences.filter(Boolean).join(" ")}
    </li>
  );
}
