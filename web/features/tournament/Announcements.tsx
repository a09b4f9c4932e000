import type { Tournament } from "../../api";
import { t } from "../../i18n";
import { dateOf } from "../../i18n/format";

export function Announcements({ tournament }: { tournament: Tournament }) {
  const [newest, ...earlier] = tournament.announcements.map(({ seq, at, by, text }) => (
    <p key={seq}>
      <bdi>{text}</bdi>{" "}
      <span class="faint">
        — <bdi>{by.name}</bdi>, {dateOf(at)}
      </span>
    </p>
  ));
  return (
    <div class={newest ? "hint announcements unprinted" : "unseen"}>
      <div role="status">{newest}</div>
      {earlier.length > 0 && (
        <details>
          <summary>{t("tournament.earlierAnnouncements")}</summary>
          {earlier}
        </details>
      )}
    </div>
  );
}
