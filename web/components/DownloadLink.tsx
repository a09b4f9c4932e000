import type { ComponentProps } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { fetchFile, Problem, whenThereIsRoom } from "../api";
import { saveFile } from "../browser";
import { t } from "../i18n";
import { explain } from "../i18n/refusals";
import { LinkButton } from "./buttons";
import { useAttempt } from "./forms";

type Props = Pick<ComponentProps<typeof LinkButton>, "label" | "icon" | "tone" | "aria-label"> & {
  route: string;
  /** The file's name, if the server gives none. */
  download?: string;
};

/** Saves what a route of the API answers. The page fetches it, because a browser does not say why a download failed. */
export function DownloadLink({ route, download = "", ...rest }: Props) {
  const { attempt, busy, error } = useAttempt();
  const shown = useRef(true);
  useEffect(
    () => () => {
      shown.current = false;
    },
    [],
  );
  function save(click: MouseEvent) {
    click.preventDefault();
    void attempt(async () => {
      const { content, name } = await whenThereIsRoom(
        () => fetchFile(route),
        () => shown.current,
      );
      saveFile(name ?? download, content);
    });
  }
  const tooLarge = error instanceof Problem && error.code === "too_large";
  return (
    <>
      <LinkButton href={`/api/v1/${route}`} download={download} aria-disabled={busy} onClick={save} {...rest} />
      {busy && (
        <p class="faint download-note" role="status">
          {t("download.preparing")}
        </p>
      )}
      {error !== undefined && (
        <p class="refusal download-note" role="alert">
          {t("download.failed")} {tooLarge ? t("download.tooLarge") : explain(error)}
        </p>
      )}
    </>
  );
}
