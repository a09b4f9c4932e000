import { useMemo, useState } from "preact/hooks";
import { encode } from "uqr";
import { Checkbox, CopyLink, DownloadLink, LoadingOrError, PrintButton, useRows } from "../../../components";
import { t } from "../../../i18n";
import { MailLinksButton } from "../../email/MailLinksButton";
import { PrintedFingerprint, useHostKeys } from "../../verification/HostFingerprint";
import { useLinksAdmitGuests } from "../useLinksAdmitGuests";
import { type LiveTournament, useEntrants } from "../useTournament";

export function InvitationCards({ tournament }: { tournament: LiveTournament }) {
  const { answer, error } = useEntrants(tournament);
  const admitGuests = useLinksAdmitGuests(tournament);
  const keys = useHostKeys();
  const [unopened, setUnopened] = useState(true);
  const linked =
    answer?.entrants.filter(
      ({ link, status, player }) => link && (!unopened || status === "invited" || (status === "waiting" && !player)),
    ) ?? [];
  const { rows, search, more } = useRows(linked, (entrant) => entrant.name);
  if (!answer) return <LoadingOrError error={error} />;
  return (
    <div class="card stack">
      <div class="stack unprinted">
        <div class="row tools">
          <h2>{t("common.personalLinks")}</h2>
          {search}
          <DownloadLink label="CSV" icon="download" route={`tournaments/${tournament.id}/links.csv`} />
          <PrintButton />
          <MailLinksButton tournament={tournament.id} />
        </div>
        <p class="faint">{t("invitation.cardsIntro")}</p>
        {/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname) && (
          <p class="hint">{t("invitation.localAddressWarning")}</p>
        )}
        {!admitGuests && <p class="hint">{t("invitation.accountsNeeded")}</p>}
        <Checkbox label={t("invitation.onlyUnopened")} checked={unopened} onChange={setUnopened} />
        {!linked.length && <p>{t("invitation.noLinks")}</p>}
      </div>
      <ul class="invitation-cards">
        {rows.map(({ number, name, link }) => {
          const to = `/t/${tournament.id}/join#${link}`;
          return (
            <li key={number}>
              <QrCode text={location.origin + to} />
              <div>
                <h3>
                  <bdi>{name}</bdi>
                </h3>
                <p class="faint">
                  <bdi>{tournament.name}</bdi>. {t("invitation.scan")}
                </p>
                <small class="printed">{location.origin + to}</small>
              </div>
              <PrintedFingerprint keys={keys} />
              <CopyLink label={t("common.personalLink")} to={to} />
            </li>
          );
        })}
      </ul>
      {more}
    </div>
  );
}

function QrCode({ text }: { text: string }) {
  const { size, squares } = useMemo(() => {
    const { size, data } = encode(text, { ecc: "M", border: 4 });
    return {
      size,
      squares: data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join(""),
    };
  }, [text]);
  return (
    <svg viewBox={`0 0 ${size} ${size}`} aria-hidden="true" shape-rendering="crispEdges">
      <rect width={size} height={size} fill="#fff" />
      <path d={squares} fill="#000" />
    </svg>
  );
}
