import { getPreference, setPreference } from "./preferences";
import { createStore } from "./store";

const system = matchMedia("(prefers-color-scheme: dark)");
const wanted = () => getPreference("theme") ?? (system.matches ? "dark" : "light");

export const theme = createStore(wanted());

function apply(): void {
  document.documentElement.dataset.theme = wanted();
  theme.set(wanted());
}

export function switchTheme(): void {
  setPreference("theme", theme.get() === "dark" ? "light" : "dark");
  apply();
}

system.addEventListener("change", apply);
apply();
