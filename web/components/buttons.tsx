import type { JSX } from "preact";
import { Icon, type IconName } from "./Icon";

interface Face {
  label: string;
  icon?: IconName;
  /** More classes, such as `primary`, `danger` or `quiet`. */
  tone?: string | undefined;
}

export function Button({ label, icon, tone = "", ...rest }: Face & JSX.IntrinsicElements["button"]) {
  return (
    <button type="button" class={`button ${tone}`} {...rest}>
      {icon && <Icon name={icon} />}
      {label}
    </button>
  );
}

export function LinkButton({ label, icon, tone = "", ...rest }: Face & JSX.IntrinsicElements["a"]) {
  return (
    <a class={`button ${tone}`} {...rest}>
      {icon && <Icon name={icon} />}
      {label}
    </a>
  );
}
