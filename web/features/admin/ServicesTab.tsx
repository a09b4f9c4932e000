import type { Query, ServiceState, ServiceStates } from "../../api";
import { Badge, Card, ErrorMessage, LoadingOrError } from "../../components";
import { dotted, t, tIfKnown } from "../../i18n";
import { dateOf, titleOf } from "../../i18n/format";

export const inTrouble = ({ troubles }: ServiceState): boolean => troubles.length > 0;

export function ServicesTab({ answer, error }: Query<ServiceStates>) {
  if (!answer) return <LoadingOrError error={error} />;
  const troubled = answer.services.filter(inTrouble);
  const well = answer.services.filter((service) => !inTrouble(service));
  return (
    <Card title={t("admin.tab.services")}>
      <ErrorMessage error={error} />
      <p role="status" class={troubled.length || error ? "hint" : ""}>
        {error
          ? t("admin.services.stale")
          : troubled.length
            ? t("admin.services.troubled", { count: troubled.length })
            : t("admin.services.allWell")}
      </p>
      <ul class="admin-list">
        {[...troubled, ...well].map((service) => (
          <Service key={service.name} service={service} />
        ))}
      </ul>
    </Card>
  );
}

function jobOf(name: string): string {
  const game = /^engine-(.+)-\d+$/.exec(name)?.[1];
  return game ? t("admin.services.engine", { game: titleOf(game) }) : (tIfKnown(`admin.job.${name}`) ?? name);
}

function Service({ service }: { service: ServiceState }) {
  const { name, version, since, troubles } = service;
  return (
    <li class="row">
      <div>
        <b>{jobOf(name)}</b>
        <p class="faint">{dotted(name, version, since && t("admin.services.since", { time: dateOf(since) }))}</p>
      </div>
      {inTrouble(service) ? (
        <Badge status="stopped" label={t("admin.services.trouble")} />
      ) : (
        <Badge status="running" label={t("admin.services.working")} />
      )}
      {troubles.map(({ kind, detail }) => (
        <p key={detail} class="refusal">
          {t(`admin.trouble.${kind}`)} {detail !== "not answering" && <code lang="en">{detail}</code>}
        </p>
      ))}
    </li>
  );
}
