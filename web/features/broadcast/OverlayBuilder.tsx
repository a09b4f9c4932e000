import { useState } from "preact/hooks";
import { useQuery } from "../../api/useQuery";
import { CopyLink } from "../../components/CopyLink";
import { Dialog } from "../../components/Dialog";
import { RadioGroup, Select } from "../../components/forms";
import { language, phrasebook } from "../../i18n";
import { names } from "../tournament/format";
import type { Entrant } from "../tournament/shapes";
import { words as shared } from "./words";

const words = phrasebook({
  title: ["Overlay for a stream", "Оверлей для стрима"],
  shows: ["Shows", "Что показывать"],
  board: ["The board", "Доску"],
  players: ["Players and clocks", "Игроков и часы"],
  standings: ["Standings", "Результаты"],
  follows: ["Follows", "За чем следить"],
  featured: ["The featured game", "За главной партией"],
  aBoard: ["A board", "За столом"],
  aPlayer: ["A player", "За игроком"],
  which: ["Which", "Выбор"],
  colours: ["Colours", "Цвета"],
  dark: ["Dark", "Тёмные"],
  light: ["Light", "Светлые"],
  address: ["The overlay's address", "Адрес оверлея"],
  how: [
    (size: string) => `In OBS, add a Browser source of ${size} with this address. It lasts the whole event.`,
    (size: string) => `В OBS добавьте источник «Браузер» размером ${size} с этим адресом. Он действует весь турнир.`,
  ],
  look: ["Preview", "Посмотреть"],
});

const SIZES = { board: "800×800", players: "480×360", standings: "480×720" };
type Follows = "featured" | "board" | "entrant";

export function OverlayBuilder({ tournament, onClose }: { tournament: string; onClose(): void }) {
  const entrants = useQuery<{ entrants: Entrant[] }>(`tournaments/${tournament}/entrants`).answer?.entrants ?? [];
  const [view, setView] = useState<keyof typeof SIZES>("board");
  const [follows, setFollows] = useState<Follows>("featured");
  const [chosen, choose] = useState<number>();
  const [theme, setTheme] = useState("dark");
  const options: [number, string][] =
    follows === "entrant"
      ? entrants.map(({ number, name }) => [number, name])
      : Array.from({ length: Math.ceil(entrants.length / 2) || 1 }, (_, at) => [at + 1, shared.board(at + 1)]);
  const number = options.find(([one]) => one === chosen)?.[0] ?? options[0]?.[0] ?? 1;
  const follow = view === "standings" ? "" : `follow=${follows === "featured" ? follows : `${follows}:${number}`}&`;
  const address = `/overlay/${tournament}/${view}?${follow}theme=${theme}&language=${language()}`;
  return (
    <Dialog title={words.title} onClose={onClose}>
      <RadioGroup
        legend={words.shows}
        options={(["board", "players", "standings"] as const).map((one) => [one, words[one]])}
        value={view}
        onChange={setView}
      />
      {view !== "standings" && (
        <>
          <RadioGroup<Follows>
            legend={words.follows}
            options={[
              ["featured", words.featured],
              ["board", words.aBoard],
              ["entrant", words.aPlayer],
            ]}
            value={follows}
            onChange={setFollows}
          />
          {follows !== "featured" && <Select label={words.which} options={options} value={number} onChange={choose} />}
        </>
      )}
      <RadioGroup
        legend={words.colours}
        options={(["dark", "light"] as const).map((one) => [one, words[one]])}
        value={theme}
        onChange={setTheme}
      />
      <CopyLink label={words.address} to={address} />
      <p class="faint">{words.how(SIZES[view])}</p>
      <div class="row">
        <button type="button" class="button primary" onClick={onClose}>
          {names.close}
        </button>
        <a class="button" href={address} target="_blank" rel="noopener">
          {words.look}
        </a>
      </div>
    </Dialog>
  );
}
