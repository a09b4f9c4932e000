import { recall, remember } from "./preferences";
import { shared } from "./store";

const system = matchMedia("(prefers-color-scheme: dark)");
const wanted = () => recall("theme") ?? (system.matches ? "dark" : "light");

export const theme = shared(wanted());

function apply(): void {
  document.documentElement.dataset.theme = wanted();
  theme.set(wanted());
}

export function switchTheme(): void {
  remember("theme", theme.get() === "dark" ? "light" : "dark");
  apply();
}

system.addEventListener("change", apply);
apply();
