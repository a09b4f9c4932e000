import "./archive.css";
import { t } from "../../i18n";
import { useTitle } from "../../router";
import { Checkpoint } from "./Checkpoint";
import { SearchForm } from "./SearchForm";
import { SearchResults } from "./SearchResults";
import { queryOf, useSearch } from "./search";

export function ArchivePage() {
  const [search, setSearch] = useSearch();
  useTitle(t("archive.archive"));
  return (
    <div class="stack reading">
      <h1>{t("archive.archive")}</h1>
      <p class="faint">{t("archive.intro")}</p>
      <SearchForm search={search} onSearch={setSearch} />
      <SearchResults query={queryOf(search)} />
      <Checkpoint />
    </div>
  );
}
