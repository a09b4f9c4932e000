import "./archive.css";
import { useTitle } from "../../router";
import { Checkpoint } from "./Checkpoint";
import { Filters } from "./SearchForm";
import { Found } from "./SearchResults";
import { queryOf, useSearch } from "./search";
import { words } from "./words";

export function Archive() {
  const [search, setSearch] = useSearch();
  useTitle(words.title);
  return (
    <div class="stack reading">
      <h1>{words.title}</h1>
      <p class="faint">{words.lead}</p>
      <Filters search={search} onSearch={setSearch} />
      <Found query={queryOf(search)} />
      <Checkpoint />
    </div>
  );
}
