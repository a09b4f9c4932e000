import type { ComponentChildren } from "preact";
import type { Round } from "../../../api";
import { ActionButton, LinkButton } from "../../../components";
import { t } from "../../../i18n";
import { navigate } from "../../../router";
import { queue } from "../../disputes/queue";
import { Exports } from "../tabs/About";
import { traits } from "../tournament";
import { type LiveTournament, useEntrants, useTournamentQuery } from "../useTournament";
import { SignOff } from "./SignOff";

/** The one thing that a director should do now, on every tab. */
export function NextStep({ tournament, tab }: { tournament: LiveTournament; tab: string }) {
  const next = tournament.round + 1;
  const entrants = useEntrants(tournament, tournament.status === "entry").answer?.entrants;
  const draft = useTournamentQuery<Round>(tournament, tournament.drafted ? `rounds/${next}` : null).answer;
  const called = queue.use().some((waiting) => waiting.tournament === tournament.id);
  const link = (to: string, label: string, primary = false) =>
    tab !== to && <LinkButton label={label} tone={primary ? "primary" : ""} href={`/t/${tournament.id}/${to}`} />;
  const then = (route: string, to: string) => () =>
    tournament.send(route).then(() => navigate(`/t/${tournament.id}/${to}`));
  // The key keeps a refusal or a question from outliving its step.
  const step = (text: string, ...actions: ComponentChildren[]) => (
    <section
      key={`${tournament.status} ${next} ${tournament.drafted}`}
      class="card next unprinted"
      aria-label={t("nextStep.title")}
    >
      <div>
        <h2>{t("nextStep.title")}</h2>
        <p role="status">{text}</p>
      </div>
      <div class="row">{actions}</div>
    </section>
  );

  if (tournament.status === "cancelled") return null;
  if (tournament.status === "final") return <Exports tournament={tournament} />;
  if (tournament.status === "finished") {
    return step(t("nextStep.playOver"), <SignOff tournament={tournament} />);
  }
  if (tournament.status === "entry") {
    if (!entrants) return step("…");
    const count = (status: string) => entrants.filter((entrant) => entrant.status === status).length;
    const [ready, invited] = [count("ready"), count("invited")];
    const all = ready + invited + count("entered");
    if (all < 2) return step(t("nextStep.gatherPlayers"), link("desk", t("nextStep.addPlayers"), true));
    const late = tournament.late_entry && traits(tournament).open_field;
    const warning = `${t("nextStep.readyCount", { ready, all })} ${ready < all ? t(late ? "nextStep.othersJoinLate" : "nextStep.othersLeftOut") : ""} ${t("nextStep.startWarning")}`;
    return step(
      `${t("nextStep.readyCount", { ready, all })} ${invited ? t("nextStep.linksNote") : ""}`,
      invited > 0 && link("links", t("nextStep.handOutLinks"), ready < 2),
      ready < all && link("players", t("nextStep.seeWhoIsMissing")),
      ready >= 2 && (
        <ActionButton
          label={t("nextStep.startTournament")}
          tone="primary"
          warning={warning}
          run={then("start", "pairings")}
        />
      ),
    );
  }
  if (tournament.paused)
    return step(
      t("nextStep.tournamentIsPaused"),
      <ActionButton label={t("nextStep.resume")} tone="primary" run={() => tournament.send("resume")} />,
    );
  if (tournament.drafted) {
    const publish = () => tournament.send("publish", { draft: draft?.draft });
    return tab === "pairings"
      ? step(
          t("nextStep.roundDrafted", { number: next }),
          <ActionButton
            label={t("nextStep.pairAgain")}
            warning={Boolean(draft?.swaps) && t("nextStep.swapsLost")}
            run={() => tournament.send("pair")}
          />,
          draft && <ActionButton label={t("nextStep.publishRound", { number: next })} tone="primary" run={publish} />,
        )
      : step(t("nextStep.roundDrafted", { number: next }), link("pairings", t("nextStep.reviewPairings"), true));
  }
  if (tournament.playing && called) return null;
  if (tournament.playing || !traits(tournament).in_rounds)
    return step(t("nextStep.nothingToDo"), link("pairings", t("nextStep.seeTables")));
  if (tournament.pacing === "automatic") return step(t("nextStep.roundStartsItself"));
  return step(
    t("nextStep.reviewFirst"),
    <ActionButton label={t("nextStep.pairRound", { number: next })} tone="primary" run={then("pair", "pairings")} />,
  );
}
