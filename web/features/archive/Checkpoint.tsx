import { useQuery } from "../../api/useQuery";
import { ErrorMessage } from "../../components/forms";
import { dateOf } from "../../i18n/format";
import { words } from "./words";

export function Checkpoint() {
  const { answer, error } = useQuery<{ size: number; root: string; at: number; key: string }>("log/checkpoint");
  return (
    <section class="card stack archive-log" aria-label={words.log}>
      <h2>{words.log}</h2>
      <p>{words.logNote}</p>
      <ErrorMessage error={error} />
      {answer && (
        <dl>
          <dt>{words.size}</dt>
          <dd>{answer.size}</dd>
          <dt>{words.root}</dt>
          <dd>
            <code>{answer.root}</code>
          </dd>
          <dt>{words.key}</dt>
          <dd>
            <code>{answer.key}</code>
          </dd>
          <dt>{words.signed}</dt>
          <dd>{dateOf(answer.at)}</dd>
        </dl>
      )}
      <p>
        <code>fairtable audit {location.origin} --checkpoint checkpoint.json</code>
      </p>
      <div class="row">
        <a class="button" href="/api/v1/log/checkpoint" download="checkpoint.json">
          {words.keep}
        </a>
      </div>
    </section>
  );
}
