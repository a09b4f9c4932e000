import { useState } from "preact/hooks";
import { CopyLink, CopyText } from "../../components/CopyLink";
import { Dialog } from "../../components/Dialog";
import { phrasebook } from "../../i18n";
import { names } from "../tournament/format";

const words = phrasebook({
  share: ["Share", "Поделиться"],
  link: ["Link to this game", "Ссылка на партию"],
  embed: ["Code to embed it in a page", "Код для вставки на сайт"],
  about: [
    "The embedded board shows what any spectator sees, live.",
    "Встроенная доска показывает то же, что видит любой зритель, в прямом эфире.",
  ],
});

export function Share({ match }: { match: string }) {
  const [open, setOpen] = useState(false);
  const snippet = `<iframe src="${location.origin}/embed/${match}" title="fairtable" width="420" height="600" style="border:0;max-width:100%" loading="lazy"></iframe>`;
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        {words.share}
      </button>
      {open && (
        <Dialog title={words.share} onClose={() => setOpen(false)}>
          <CopyLink label={words.link} to={`/m/${match}`} />
          <CopyText label={words.embed} text={snippet} />
          <p class="faint">{words.about}</p>
          <button type="button" class="button primary" onClick={() => setOpen(false)}>
            {names.close}
          </button>
        </Dialog>
      )}
    </>
  );
}
