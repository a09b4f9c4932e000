import type { ComponentChildren } from "preact";
import type { Boards, Round } from "../../../api";
import { ActionButton, LinkButton } from "../../../components";
import { listed, t } from "../../../i18n";
import { navigate } from "../../../router";
import { queue } from "../../disputes/queue";
import { Exports } from "../tabs/About";
import { traits } from "../tournament";
import { type LiveTournament, useEntrants, useTournamentQuery } from "../useTournament";
import { BackToEntry, EndEarly, PlayOn, TakeBackRound } from "./mends";
import { SignOff } from "./SignOff";

const sentences = (...parts: unknown[]): string => parts.filter(Boolean).join(" ");

/** The one thing that a director should do now, on every tab. */
export function NextStep({ tournament, tab }: { tournament: LiveTournament; tab: string }) {
  const next = tournament.round + 1;
  const pause = tournament.pause_reason;
  const entrants = useEntrants(tournament, tournament.status === "entry" || pause === "too_few").answer?.entrants;
  const count = (status: string) => entrants?.filter((entrant) => entrant.status === status).length ?? 0;
  const boards = useTournamentQuery<Boards>(tournament, tournament.playing ? "boards" : null).answer?.boards ?? [];
  const draft = useTournamentQuery<Round>(tournament, tournament.drafted ? `rounds/${next}` : null).answer;
  const called = queue.use().some((waiting) => waiting.tournament === tournament.id);
  const link = (to: string, label: string, primary = false) =>
    tab !== to && <LinkButton label={label} tone={primary ? "primary" : ""} href={`/t/${tournament.id}/${to}`} />;
  const then = (route: string, to: string) => () =>
    tournament.send(route).then(() => navigate(`/t/${tournament.id}/${to}`));
  const resume = (tone?: "primary") => (
    <ActionButton label={t("nextStep.resume")} {...(tone && { tone })} run={() => tournament.send("resume")} />
  );
  // The key keeps a refusal or a question from outliving its step.
  const step = (text: string, ...actions: ComponentChildren[]) => (
    <section
      key={`${tournament.status} ${next} ${tournament.drafted} ${pause}`}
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
    return step(t("nextStep.playOver"), <PlayOn tournament={tournament} />, <SignOff tournament={tournament} />);
  }
  if (tournament.status === "entry") {
    if (!entrants) return step("…");
    const [ready, invited] = [count("ready"), count("invited")];
    const all = ready + invited + count("entered");
    const held = pause && t(`nextStep.paused.${pause}`);
    const release = pause === "missed_start" ? link("settings", t("nextStep.setStartTime")) : pause && resume();
    if (all < 2) {
      const gather = t(tournament.in_person ? "nextStep.gatherNames" : "nextStep.gatherPlayers");
      return step(sentences(held, gather), release, link("desk", t("nextStep.addPlayers"), true));
    }
    const shared = entrants.filter(({ number, namesakes }) => namesakes.length && number < Math.min(...namesakes));
    const namesakes =
      shared.length > 0 && t("nextStep.namesakes", { names: listed(shared.slice(0, 5).map(({ name }) => name)) });
    const late = tournament.late_entry && traits(tournament).open_field;
    const others = ready < all && t(late ? "nextStep.othersJoinLate" : "nextStep.othersLeftOut");
    const here = t("nextStep.readyCount", { ready, all });
    return step(
      sentences(held, here, invited > 0 && t("nextStep.linksNote"), namesakes),
      release,
      invited > 0 && link("links", t("nextStep.handOutLinks"), ready < 2),
      (ready < all || namesakes) &&
        link("players", t(ready < all ? "nextStep.seeWhoIsMissing" : "nextStep.seePlayers")),
      ready >= 2 && (
        <ActionButton
          label={t("nextStep.startTournament")}
          tone="primary"
          warning={sentences(here, others, namesakes, t("nextStep.startWarning"))}
          run={then("start", "pairings")}
        />
      ),
    );
  }
  if (pause === "nobody_came")
    return step(t("nextStep.paused.nobody_came"), resume(), <TakeBackRound tournament={tournament} tone="primary" />);
  if (pause === "too_few") {
    if (count("ready") >= 2) return step(t("nextStep.enoughAgain"), resume("primary"));
    return step(
      t("nextStep.paused.too_few"),
      link("players", t("nextStep.seePlayers"), true),
      <TakeBackRound tournament={tournament} />,
      <EndEarly tournament={tournament} />,
    );
  }
  const afterTakingBack = tournament.taken_back?.round && [
    link("settings", t("nextStep.changeSettings")),
    !tournament.round && <BackToEntry key="entry" tournament={tournament} />,
  ];
  if (pause) return step(t(`nextStep.paused.${pause}`), afterTakingBack, resume("primary"));
  if (tournament.drafted) {
    const publish = () => tournament.send("publish", { draft: draft?.draft });
    const drafted = t(tournament.in_person ? "nextStep.roundDraftedInPerson" : "nextStep.roundDrafted", {
      number: next,
    });
    return tab === "pairings"
      ? step(
          drafted,
          <ActionButton
            label={t("nextStep.pairAgain")}
            warning={Boolean(draft?.swaps) && t("nextStep.swapsLost")}
            run={() => tournament.send("pair")}
          />,
          draft && <ActionButton label={t("nextStep.publishRound", { number: next })} tone="primary" run={publish} />,
        )
      : step(drafted, link("pairings", t("nextStep.reviewPairings"), true));
  }
  const waiting = boards.filter((board) => board.in_person && board.status === "playing").length;
  if (waiting)
    return step(t("nextStep.resultsWanted", { count: waiting }), link("pairings", t("nextStep.enterResults"), true));
  if (tournament.playing && called) return null;
  if (tournament.ended_early) return step(t("nextStep.endedEarly"), <PlayOn tournament={tournament} />);
  if (tournament.playing && tournament.in_person && !boards.length) return step("…");
  if (tournament.playing || !traits(tournament).in_rounds)
    return step(t("nextStep.nothingToDo"), link("pairings", t("nextStep.seeTables")));
  if (tournament.pacing === "automatic") return step(t("nextStep.roundStartsItself"));
  return step(
    t(tournament.draft_dropped ? "nextStep.draftDropped" : "nextStep.reviewFirst"),
    afterTakingBack,
    <ActionButton label={t("nextStep.pairRound", { number: next })} tone="primary" run={then("pair", "pairings")} />,
  );
}
