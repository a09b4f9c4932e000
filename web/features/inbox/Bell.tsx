import { useState } from "preact/hooks";
import { myInbox } from "../../api";
import { Dialog, Icon, IconButton, lazy } from "../../components";
import { t } from "../../i18n";

const NoticeList = lazy(async () => (await import("./NoticeList")).NoticeList);

/** In the header. The list is fetched only when it is opened. */
export function Bell() {
  const { unread } = myInbox.use();
  const [open, setOpen] = useState(false);
  const label = unread ? t("inbox.unread", { count: unread }) : t("inbox.title");
  const close = () => setOpen(false);
  return (
    <>
      <button
        type="button"
        class="button quiet bell"
        aria-label={label}
        aria-haspopup="dialog"
        title={label}
        onClick={() => setOpen(true)}
      >
        <Icon name="bell" />
        {unread > 0 && <b aria-hidden="true">{unread > 9 ? "9+" : unread}</b>}
      </button>
      {open && (
        <Dialog title={t("inbox.title")} onClose={close}>
          <div class="close-notices">
            <IconButton icon="cross" label={t("inbox.close")} onClick={close} />
          </div>
          <NoticeList onLeave={close} />
        </Dialog>
      )}
    </>
  );
}
