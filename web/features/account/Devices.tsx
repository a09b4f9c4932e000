import { useState } from "preact/hooks";
import { type Device, type Devices as Listed, request, useQuery } from "../../api";
import { ActionButton, Card, ErrorMessage } from "../../components";
import { dotted, t } from "../../i18n";
import { dateOf } from "../../i18n/format";

const deviceName = ({ browser, system }: Device): string =>
  browser && system ? t("devices.name", { browser, system }) : (browser ?? system ?? t("devices.unknown"));

export function Devices() {
  const { answer, error, refresh } = useQuery<Listed>("me/devices");
  const [done, setDone] = useState("");
  async function end(method: string, route: string, words: string) {
    await request(method, route);
    setDone(words);
    refresh();
  }
  return (
    <Card title={t("devices.title")}>
      <ErrorMessage error={error} />
      <ul class="devices stack">
        {answer?.devices.map((device) => (
          <li key={device.id} class="row spread">
            <div>
              <strong>{deviceName(device)}</strong>
              <p class="faint">
                {dotted(
                  device.current && t("devices.current"),
                  t("devices.since", { date: dateOf(device.signed_in_at) }),
                )}
              </p>
            </div>
            {!device.current && (
              <ActionButton
                label={t("devices.end")}
                run={() => end("DELETE", `me/devices/${device.id}`, t("devices.ended", { name: deviceName(device) }))}
              />
            )}
          </li>
        ))}
      </ul>
      {answer && answer.total > answer.devices.length && (
        <p>{t("devices.more", { count: answer.total - answer.devices.length })}</p>
      )}
      {answer && answer.total > 2 && (
        <div class="row">
          <ActionButton
            label={t("devices.endOthers")}
            run={() => end("POST", "me/devices/end-others", t("devices.endedOthers"))}
          />
        </div>
      )}
      <p role="status">{done}</p>
      {(done || (answer && answer.total > 1)) && <p class="faint">{t("devices.stranger")}</p>}
    </Card>
  );
}
