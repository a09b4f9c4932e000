import { language } from "../../i18n";

export const percent = (share: number): string => share.toLocaleString(language(), { style: "percent" });
