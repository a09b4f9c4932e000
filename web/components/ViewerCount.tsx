import { t } from "../i18n";
import { Icon } from "./Icon";

export function ViewerCount({ count }: { count: number | undefined }) {
  return count ? (
    <span class="viewers faint">
      <Icon name="eye" /> {t("common.viewerCount", { count })}
    </span>
  ) : null;
}
