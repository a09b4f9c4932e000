import { useState } from "preact/hooks";
import { type Entrants, useQuery } from "../../api";
import { Button, CopyLink, Dialog, LinkButton, RadioGroup, Select } from "../../components";
import { language, t } from "../../i18n";
import { lastTraits } from "../tournament/stages/progress";
import type { BroadcastTournament } from "./useBroadcast";

const SIZES = { board: "800×800", players: "480×360", standings: "480×720", teams: "480×720", bracket: "1920×1080" };
type View = keyof typeof SIZES;
type Follows = "featured" | "board" | "entrant";

export function OverlayBuilder({ tournament, onClose }: { tournament: BroadcastTournament; onClose(): void }) {
  const entrants = useQuery<Entrants>(`tournaments/${tournament.id}/entrants`).answer?.entrants ?? [];
  const [view, setView] = useState<View>("board");
  const [follows, setFollows] = useState<Follows>("featured");
  const [chosen, choose] = useState<number>();
  const [theme, setTheme] = useState("dark");
  const options: [number, string][] =
    follows === "entrant"
      ? entrants.map(({ number, name }) => [number, name])
      : Array.from({ length: Math.ceil(entrants.length / 2) || 1 }, (_, at) => [
          at + 1,
          t("broadcast.boardNumber", { number: at + 1 }),
        ]);
  const number = options.find(([one]) => one === chosen)?.[0] ?? options[0]?.[0] ?? 1;
  const views = (Object.keys(SIZES) as View[])
    .filter((one) => one !== "teams" || tournament.has_teams)
    .filter((one) => one !== "bracket" || lastTraits(tournament).bracket);
  const ofOneGame = view === "board" || view === "players";
  const follow = ofOneGame ? `follow=${follows === "featured" ? follows : `${follows}:${number}`}&` : "";
  const address = `/overlay/${tournament.id}/${view}?${follow}theme=${theme}&language=${language()}`;
  return (
    <Dialog title={t("overlay.title")} onClose={onClose}>
      <RadioGroup
        label={t("overlay.shows")}
        options={views.map((one) => [one, t(`overlay.view.${one}`)])}
        value={view}
        onChange={setView}
      />
      {ofOneGame && (
        <>
          <RadioGroup<Follows>
            label={t("overlay.follows")}
            options={[
              ["featured", t("overlay.followFeatured")],
              ["board", t("overlay.followBoard")],
              ["entrant", t("overlay.followPlayer")],
            ]}
            value={follows}
            onChange={setFollows}
          />
          {follows !== "featured" && (
            <Select label={t("overlay.which")} options={options} value={number} onChange={choose} />
          )}
        </>
      )}
      <RadioGroup
        label={t("overlay.colours")}
        options={(["dark", "light"] as const).map((one) => [one, t(`overlay.theme.${one}`)])}
        value={theme}
        onChange={setTheme}
      />
      <CopyLink label={t("overlay.overlayAddress")} to={address} />
      <p class="faint">{t("overlay.obsHint", { size: SIZES[view] })}</p>
      <div class="row">
        <Button label={t("tournament.close")} tone="primary" onClick={onClose} />
        <LinkButton label={t("overlay.preview")} href={address} target="_blank" rel="noopener" />
      </div>
    </Dialog>
  );
}
