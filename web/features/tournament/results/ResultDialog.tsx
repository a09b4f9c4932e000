import { useState } from "preact/hooks";
import { type Board, Problem, type ResultPreview, usePostQuery } from "../../../api";
import {
  Button,
  Checkbox,
  Dialog,
  ErrorMessage,
  Field,
  type Fields,
  FormDialog,
  RadioGroup,
} from "../../../components";
import { dotted, t } from "../../../i18n";
import { ConsequenceList } from "../../disputes/ConfirmRuling";
import { playsDuels } from "../tournament";
import type { LiveTournament } from "../useTournament";
import {
  boardRoute,
  duelForfeits,
  duelOutcomes,
  enteredBy,
  isOwnGameOfArbiter,
  type Places,
  placesOf,
  ranked,
  samePlaces,
} from "./outcomes";

/** A place of 0 has not been chosen yet. */
const UNCHOSEN = 0;

interface Props {
  tournament: LiveTournament;
  board: Board;
  proposed?: Places | undefined;
  onClose(): void;
}

/** Sets or corrects a board's result, or takes it back. */
export function ResultDialog({ tournament, board, proposed, onClose }: Props) {
  const [chosen, choose] = useState(proposed ?? placesOf(board) ?? board.seats.map(() => UNCHOSEN));
  const [takingBack, setTakingBack] = useState(false);
  const [agreedTo, agree] = useState("");
  const [typedReason, typeReason] = useState<string>();
  const [tries, setTries] = useState(0);
  const complete = !chosen.includes(UNCHOSEN);
  // Until a result is chosen, any will do to learn whether the match was played.
  const places = complete ? ranked(chosen) : board.seats.map((_, seat) => seat + 1);
  const route = `${boardRoute(board)}/result`;
  const preview = `tournaments/${tournament.id}/${route}/preview`;
  const got = usePostQuery<ResultPreview>(preview, { places }, [tries, board.status]);
  const played = Boolean(got.answer?.played);
  const valid = complete && !(played && chosen.includes(null));
  const seen = valid && !got.error && !samePlaces(places, placesOf(board)) ? got.answer : undefined;
  const branchBarred = Boolean(seen?.branch_needed && tournament.you?.entrant);
  const title = t("results.dialogTitle", { number: board.table });

  async function submit({ why = "" }: Fields) {
    if (!takingBack && !valid) throw new Problem({ code: "no_outcome" });
    if (!why.trim()) throw new Problem({ code: "no_reason" });
    if (takingBack) return tournament.send(`${boardRoute(board)}/reopen`, { why }).then(onClose);
    if (branchBarred) throw new Problem({ code: "entrant_annuls" });
    if (seen?.branch_needed && agreedTo !== seen.token) throw new Problem({ code: "annul_unconfirmed" });
    try {
      if (got.error) throw new Problem({ code: "consequences_unseen" });
      const branch = seen?.branch_needed ? "replay" : null;
      await tournament.send(route, { places, why, branch, foreseen: got.answer?.token }, "PUT");
    } catch (error) {
      // The tournament may have moved on while they were reading.
      setTries(tries + 1);
      throw error;
    }
    onClose();
  }

  const entrantOfPlayed = got.error instanceof Problem && got.error.reason === "entrant";
  if (entrantOfPlayed || isOwnGameOfArbiter(tournament, board)) {
    return (
      <Dialog title={title} onClose={onClose}>
        <p>{t(entrantOfPlayed ? "results.entrantCannotRule" : "results.arbiterOwnGame")}</p>
        <Button label={t("common.goBack")} onClick={onClose} />
      </Dialog>
    );
  }

  const notes = [
    played && board.status === "playing" && t("ruling.gameEndsNow"),
    played && t("results.becomesRuling"),
    seen?.rated && t("ruling.ratingsChange"),
    !played && !takingBack && board.match && board.status === "playing" && t("results.tableCloses"),
    !played && !takingBack && tournament.rated && t("results.neverRated"),
    tournament.drafted && t("results.draftDropped"),
  ].filter(Boolean);
  return (
    <FormDialog
      title={title}
      onClose={onClose}
      submit={t(takingBack ? "results.takeBack" : played ? "ruling.makeRuling" : "results.save")}
      onSubmit={submit}
      waiting={got.waiting}
    >
      {board.entered && <p class="faint">{dotted(enteredBy(board), board.entered.why)}</p>}
      {!takingBack && (
        <PlacesField tournament={tournament} board={board} played={played} places={chosen} onChange={choose} />
      )}
      {board.status !== "playing" && board.seats.length > 1 && got.answer && !played && (
        <Checkbox label={t("results.takeBackChoice")} checked={takingBack} onChange={setTakingBack} />
      )}
      <Field
        label={t("common.publicReason")}
        name="why"
        maxLength={1000}
        value={typedReason ?? stockReason(board, chosen)}
        onInput={(typed) => typeReason(typed.currentTarget.value)}
      />
      <ErrorMessage error={got.error} />
      {seen &&
        !takingBack &&
        (played || seen.later_rounds > 0 || seen.dependents.length > 0 || (seen.cut && board.status !== "playing")) && (
          <ConsequenceList tournament={tournament.id} seen={seen}>
            {branchBarred ? (
              <p class="hint">{t("error.entrant_annuls")}</p>
            ) : seen.branch_needed ? (
              <Checkbox
                label={t("results.annulPlayedGames")}
                checked={agreedTo === seen.token}
                onChange={(agreed) => agree(agreed ? seen.token : "")}
              />
            ) : (
              <p class="hint">{t("results.pairedAgain")}</p>
            )}
          </ConsequenceList>
        )}
      {notes.length > 0 && <p class="faint">{notes.join(" ")}</p>}
    </FormDialog>
  );
}

/** A correction has none: it needs its own words. */
function stockReason(board: Board, places: Places): string {
  if (board.status !== "playing") return "";
  const forfeited = places.includes(null) && places.filter((place) => place !== null).length < 2;
  if (forfeited) return t("results.stockForfeitReason");
  return board.in_person ? t("results.stockReason") : "";
}

/** Everyone came to a match that was `played`, so it cannot be forfeited. */
function PlacesField(props: {
  tournament: LiveTournament;
  board: Board;
  played: boolean;
  places: Places;
  onChange(places: Places): void;
}) {
  const { tournament, board, played, places, onChange } = props;
  if (playsDuels(tournament, board.stage) && board.seats.length === 2) {
    const outcomes = [...duelOutcomes(tournament, board), ...(played ? [] : duelForfeits(board))];
    return (
      <div class="duel-outcomes">
        <RadioGroup<Places | undefined>
          label={t("pairings.score")}
          quiet
          options={outcomes.map((outcome) => [outcome.places, outcome.words])}
          value={outcomes.find((outcome) => samePlaces(outcome.places, places))?.places}
          onChange={(chosen) => chosen && onChange(chosen)}
        />
      </div>
    );
  }
  const options = board.seats.map((_, index): [number | null, string] => [index + 1, `${index + 1}`]);
  if (!played) options.push([null, t("standings.result.no_show")]);
  return (
    <>
      <p class="faint">{t("results.placesHint")}</p>
      {board.seats.map(({ number, name }, seat) => (
        <RadioGroup
          key={number}
          label={name}
          options={options}
          value={places[seat]}
          onChange={(place) => onChange(places.map((old, at) => (at === seat ? (place ?? null) : old)))}
        />
      ))}
    </>
  );
}
