import type { Call } from "../../api";
import { nameOf } from "../../components";
import { dotted, listed, t } from "../../i18n";
import { titleOf } from "../../i18n/format";
import { byeHeadline, cancellationReason } from "../tournament/format";

export function headlineOf(call: Call, reader: string | undefined): string {
  const [first] = call.players;
  switch (call.kind) {
    case "table_ready":
      if (!call.match) return t("entrant.playAtBoard", { round: call.round ?? 0, board: call.table ?? 0 });
      return first ? t("calls.invited", { name: nameOf(first) }) : t("calls.tableReady");
    case "your_turn":
      return t("calls.yourTurn");
    case "missed":
      return t("entrant.missedGame");
    case "bye":
      return byeHeadline({ round: call.round ?? 0, kind: call.bye ?? "pairing" });
    case "case":
      return call.news === "raised" && first && first.id !== reader
        ? t("calls.caseRaisedBy", { name: nameOf(first) })
        : t(`calls.case.${call.news ?? "said"}`);
    default:
      return t(`calls.${call.kind}`);
  }
}

export function detailOf(call: Call): string {
  const atTable = call.match && call.kind !== "case";
  const byHost = call.pause_reason && call.pause_reason !== "director" && t(`countdown.paused.${call.pause_reason}`);
  return dotted(
    call.tournament_name ?? titleOf(call.game),
    atTable && call.table && t("calls.table", { number: call.table }),
    call.kind === "your_turn" && listed(call.players.map(nameOf)),
    call.why ? cancellationReason(call.why) : byHost,
  );
}

export function addressOf(call: Call): string {
  return call.case ? `/cases/${call.case}` : call.match ? `/m/${call.match}` : `/t/${call.tournament}`;
}
