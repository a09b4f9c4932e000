import "./archive.css";
import { t } from "../../i18n";
import { useTitle } from "../../router";
import { Checkpoint } from "./Checkpoint";
import { NamedSearch } from "./NamedSearch";
import { SearchForm } from "./SearchForm";
import { useSearch } from "./search";

export function ArchivePage() {
  const [search, setSearch] = useSearch();
  useTitle(t("archive.archive"));
  return (
    <div class="stack reading">
      <h1>{t("archive.archive")}</h1>
      <p class="faint">{t("archive.intro")}</p>
      <SearchForm search={search} onSearch={setSearch} />
      <NamedSearch search={search} onSearch={setSearch} />
      <Checkpoint />
    </div>
  );
}
