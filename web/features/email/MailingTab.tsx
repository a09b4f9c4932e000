import { languages } from "languages";
import { useEffect, useState } from "preact/hooks";
import { type Mailing, type MailingRow, request, useQuery } from "../../api";
import {
  ActionButton,
  Card,
  Checkbox,
  ErrorMessage,
  FileButton,
  LoadingOrError,
  Select,
  useAttempt,
  useRows,
} from "../../components";
import { language, t } from "../../i18n";
import { isLive } from "../tournament/tournament";
import type { LiveTournament } from "../tournament/useTournament";
import { MailingEntry } from "./MailingEntry";

const WHILE_SENDING_MS = 3000;
const TROUBLES: MailingRow["status"][] = ["no_address", "invalid", "failed", "refused", "opted_out"];
const isTroubled = (row: MailingRow) => TROUBLES.includes(row.status) && !row.opened;
const nameOfLanguage = (code: string) => new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;

/** A director sees the roster's addresses, and mails the personal links to them. */
export function MailingTab({ tournament }: { tournament: LiveTournament }) {
  const [written, setWritten] = useState(language());
  const [mailing, setMailing] = useState<Mailing>();
  const [onlyTroubled, setOnlyTroubled] = useState(false);
  const file = useAttempt();
  const all = mailing?.rows ?? [];
  const count = (status: MailingRow["status"]) => all.filter((row) => row.status === status).length;
  const base = `tournaments/${tournament.id}`;
  const query = useQuery<Mailing>(
    `${base}/mailing?language=${written}`,
    count("queued") ? WHILE_SENDING_MS : undefined,
  );
  useEffect(() => query.answer && setMailing(query.answer), [query.answer]);
  const troubled = all.filter(isTroubled);
  const shown = onlyTroubled && troubled.length ? troubled : all;
  const { rows, search, more } = useRows(shown, (row) => `${row.name} ${row.address ?? ""}`);
  if (!isLive(tournament)) return <p class="card">{t("error.mailing_over")}</p>;
  if (!mailing) return <LoadingOrError error={query.error} />;

  async function change(method: string, route: string, body: object) {
    // Only a GET previews the mail in the language that was chosen.
    const changed = await request<Mailing>(method, `${base}/${route}`, body);
    setMailing((before) => ({ ...changed, preview: (before ?? changed).preview }));
    return changed;
  }
  const due = all.filter((row) => row.due).length;
  const now = Math.min(due, mailing.left_today);
  return (
    <div class="stack mailing">
      <Card title={t("mailing.title")}>
        <p class="faint">{t("mailing.intro")}</p>
        <Select
          label={t("mailing.language")}
          options={languages.map(({ code }) => [code, nameOfLanguage(code)])}
          value={written}
          onChange={setWritten}
        />
        <details open={!count("sent")}>
          <summary>{t("mailing.preview")}</summary>
          <blockquote lang={written}>
            <b>{mailing.preview.subject}</b>
            {`\n\n${mailing.preview.text}`}
          </blockquote>
        </details>
        {!mailing.may_send && (
          <p class="hint">
            {t("error.confirm_address_first")} <a href="/account">{t("email.toAccount")}</a>
          </p>
        )}
        {due > now && <p class="hint">{t("mailing.limited", { count: mailing.left_today })}</p>}
        {mailing.may_send && now > 0 && (
          <div class="row">
            <ActionButton
              label={t("mailing.sendAll", { count: now })}
              tone="primary"
              warning={t("mailing.sendWarning")}
              run={() => change("POST", "mailing", { language: written })}
            />
          </div>
        )}
        <p role="status">
          {t("mailing.counts", { sent: count("sent"), queued: count("queued"), due, troubled: troubled.length })}
        </p>
      </Card>
      <Card title={t("mailing.addresses")}>
        {!all.length && <p>{t("mailing.nobody")}</p>}
        <div class="row">
          {all.length ? (
            <FileButton
              label={t("mailing.fromFile")}
              accept=".csv,.tsv,.txt,.xlsx"
              onChoose={(chosen) => file.attempt(() => change("POST", "roster/addresses", chosen))}
            />
          ) : (
            <a href={`/t/${tournament.id}/desk`}>{t("tournament.tab.desk")}</a>
          )}
        </div>
        <ErrorMessage error={file.error ?? query.error} />
        {troubled.length > 0 && (
          <Checkbox label={t("mailing.onlyTroubled")} checked={onlyTroubled} onChange={setOnlyTroubled} />
        )}
        {search}
        <ul>
          {rows.map((row) => (
            <MailingEntry
              key={row.number}
              row={row}
              troubled={isTroubled(row)}
              setAddress={(address) => change("PUT", `entrants/${row.number}/email`, { address })}
              renewLink={() => tournament.send(`entrants/${row.number}/link`)}
              send={
                mailing.may_send && (() => change("POST", `entrants/${row.number}/email/send`, { language: written }))
              }
            />
          ))}
        </ul>
        {more}
      </Card>
    </div>
  );
}
