import type { ComponentChildren } from "preact";
import type { Boards, Round } from "../../../api";
import { ActionButton, LinkButton } from "../../../components";
import { listed, t } from "../../../i18n";
import { navigate } from "../../../router";
import { queue } from "../../disputes/queue";
import { timeName } from "../dates/times";
import { heldBackWords } from "../registration/words";
import { CutPreview, PlayOffButton } from "../stages/CutControls";
import { isRound, placeOfRound, presentStage, shownRound } from "../stages/progress";
import { inStage } from "../stages/terms";
import { Exports } from "../tabs/About";
import { spellingWarning } from "../teams/names";
import { fewestAtTable, traits } from "../tournament";
import { type LiveTournament, useEntrants, useTournamentQuery } from "../useTournament";
import { BackToEntry, EndEarly, PlayOn, TakeBackRound } from "./mends";
import { SignOff } from "./SignOff";

const sentences = (...parts: unknown[]): string => parts.filter(Boolean).join(" ");

/** The one thing that a director should do now, on every tab. */
export function NextStep({ tournament, tab }: { tournament: LiveTournament; tab: string }) {
  const next = tournament.round + 1;
  const fewest = fewestAtTable(tournament);
  const shown = shownRound(tournament, next);
  const { pause_reason: pause, cut } = tournament;
  const atCut = cut?.due && !pause && cut;
  const coming = placeOfRound(tournament, next);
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
        <p role="status">{sentences(atCut && t("nextStep.stageOver", { number: atCut.stage - 1 }), text)}</p>
        {atCut && <CutPreview tournament={tournament} cut={atCut} />}
      </div>
      <div class="row">
        {atCut && <PlayOffButton tournament={tournament} cut={atCut} />}
        {actions}
      </div>
    </section>
  );

  if (tournament.status === "cancelled") return null;
  if (tournament.status === "final") return <Exports tournament={tournament} />;
  if (tournament.status === "finished") {
    return step(t("nextStep.playOver"), <PlayOn tournament={tournament} />, <SignOff tournament={tournament} />);
  }
  if (tournament.no_room === "tables") return step(t("error.no_tables"));
  if (tournament.no_room === "log") {
    const running = tournament.status === "running";
    return step(
      t("error.log_full"),
      running && <EndEarly tournament={tournament} />,
      link("desk", t("tournament.tab.desk")),
    );
  }
  if (tournament.status === "entry") {
    if (!entrants) return step("…");
    const [ready, invited] = [count("ready"), count("invited")];
    // On real boards only a copied name is `invited`, and it needs no link.
    const needLinks = invited > 0 && !tournament.in_person;
    const all = ready + invited + count("entered");
    const held = pause && t(`nextStep.paused.${pause}`);
    const release = pause === "missed_start" ? link("settings", t("nextStep.setStartTime")) : pause && resume();
    const heldBack = heldBackWords(tournament);
    const review =
      tournament.registration.pending > 0 && link("registration", t("registration.review"), ready < fewest);
    if (all < fewest) {
      const gather = t(tournament.in_person ? "nextStep.gatherNames" : "nextStep.gatherPlayers");
      return step(
        sentences(held, gather, heldBack),
        release,
        review,
        link("desk", t("nextStep.addPlayers"), !tournament.registration.pending),
      );
    }
    const shared = entrants.filter(({ number, namesakes }) => namesakes.length && number < Math.min(...namesakes));
    const namesakes =
      shared.length > 0 && t("nextStep.namesakes", { names: listed(shared.slice(0, 5).map(({ name }) => name)) });
    const misspelt = spellingWarning(entrants);
    const late = tournament.late_entry && traits(tournament).open_field;
    const others = ready < all && t(late ? "nextStep.othersJoinLate" : "nextStep.othersLeftOut");
    const standIns = entrants.filter(
      ({ status, player, in_person, checked_in }) =>
        status === "waiting" && (player || in_person || tournament.in_person) && (checked_in || !tournament.check_in),
    );
    const here = t("nextStep.readyCount", { ready, all });
    return step(
      sentences(held, here, needLinks && t("nextStep.linksNote"), heldBack, namesakes, misspelt),
      release,
      review,
      needLinks && link("links", t("nextStep.handOutLinks"), ready < fewest),
      (ready < all || namesakes || misspelt) &&
        link("players", t(ready < all ? "nextStep.seeWhoIsMissing" : "nextStep.seePlayers")),
      Math.min(ready + standIns.length, all) >= fewest && (
        <ActionButton
          label={t("nextStep.startTournament")}
          tone="primary"
          warning={sentences(here, others, heldBack, namesakes, misspelt, t("nextStep.startWarning"))}
          run={then("start", "pairings")}
        />
      ),
    );
  }
  if (pause === "nobody_came")
    return step(t("nextStep.paused.nobody_came"), resume(), <TakeBackRound tournament={tournament} tone="primary" />);
  if (pause === "too_few") {
    if (count("ready") >= fewest) return step(t("nextStep.enoughAgain"), resume("primary"));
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
    const { in_person, starts_at } = inStage(tournament, coming.stage);
    const dated = tournament.dates?.rounds.find((row) => row.round === next)?.starts_at;
    const begins = coming.stage > presentStage(tournament);
    const startsAt = Math.max(dated ?? 0, (begins && starts_at) || 0);
    const early = startsAt > tournament.now && t("nextStep.publishFrom", { time: timeName(startsAt) });
    const drafted = sentences(
      t(in_person ? "nextStep.roundDraftedInPerson" : "nextStep.roundDrafted", { number: shown }),
      begins && t("nextStep.confirmsCut"),
    );
    return tab === "pairings"
      ? step(
          sentences(drafted, early),
          <ActionButton
            label={t("nextStep.pairAgain")}
            warning={Boolean(draft?.swaps) && t("nextStep.swapsLost")}
            run={() => tournament.send("pair")}
          />,
          draft && <ActionButton label={t("nextStep.publishRound", { number: shown })} tone="primary" run={publish} />,
        )
      : step(drafted, link("pairings", t("nextStep.reviewPairings"), true));
  }
  if (tournament.overdue)
    return step(t("nextStep.overdue", { count: tournament.overdue }), link("dates", t("nextStep.seeUnplayed"), true));
  const waiting = boards.filter((board) => board.in_person && board.status === "playing").length;
  if (waiting)
    return step(t("nextStep.resultsWanted", { count: waiting }), link("pairings", t("nextStep.enterResults"), true));
  if ((tournament.playing && called) || tournament.hold_up?.tables) return null;
  if (tournament.ended_early) return step(t("nextStep.endedEarly"), <PlayOn tournament={tournament} />);
  if (tournament.playing && inStage(tournament).in_person && !boards.length) return step("…");
  if (boards.some((board) => board.time && !board.match && board.status === "playing"))
    return step(t("nextStep.playersAgree"), link("dates", t("nextStep.seeUnplayed")));
  if (tournament.playing || !(isRound(tournament) || atCut))
    return step(t("nextStep.nothingToDo"), link("pairings", t("nextStep.seeTables")));
  // A play-off is paced as the stage that it leads to.
  if (inStage(tournament, coming.playOff ? coming.stage + 1 : coming.stage).pacing === "automatic")
    return step(t("nextStep.roundStartsItself"));
  return step(
    t(tournament.draft_dropped ? "nextStep.draftDropped" : "nextStep.reviewFirst"),
    afterTakingBack,
    <ActionButton label={t("nextStep.pairRound", { number: shown })} tone="primary" run={then("pair", "pairings")} />,
  );
}
