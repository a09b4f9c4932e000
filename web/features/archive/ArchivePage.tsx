import "./archive.css";
import { useTitle } from "../../router";
import { Checkpoint } from "./Checkpoint";
import { SearchForm } from "./SearchForm";
import { SearchResults } from "./SearchResults";
import { queryOf, useSearch } from "./search";
import { words } from "./words";

export function ArchivePage() {
  const [search, setSearch] = useSearch();
  useTitle(words.title);
  return (
    <div class="stack reading">
      <h1>{words.title}</h1>
      <p class="faint">{words.lead}</p>
      <SearchForm search={search} onSearch={setSearch} />
      <SearchResults query={queryOf(search)} />
      <Checkpoint />
    </div>
  );
}
