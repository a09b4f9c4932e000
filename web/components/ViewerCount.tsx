import { counted, phrasebook } from "../i18n";
import { Icon } from "./Icon";

const words = phrasebook({
  watching: [
    (n: number) => counted(n, "viewer", "viewers"),
    (n: number) => counted(n, "зритель", "зрителя", "зрителей"),
  ],
});

export function ViewerCount({ count }: { count: number | undefined }) {
  return count ? (
    <span class="viewers faint">
      <Icon name="eye" /> {words.watching(count)}
    </span>
  ) : null;
}
