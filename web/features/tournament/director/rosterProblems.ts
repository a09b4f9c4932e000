import { phrasebook } from "../../../i18n";
import { phraseFor } from "../format";
import type { Doubt } from "../shapes";

/** By `reason`. Each {name} is one of the doubt's `params`. */
const doubts = phrasebook({
  too_large: [
    "The file is over {limit} MB, or unpacks to far more.",
    "Файл больше {limit} МБ или слишком велик в распакованном виде.",
  ],
  too_many_rows: ["There are more than {limit} players.", "Игроков больше {limit}."],
  unsupported_format: [
    "This kind of file ({format}) cannot be read. Save it as xlsx or CSV, or paste the names.",
    "Такой файл ({format}) прочитать нельзя. Сохраните его как xlsx или CSV либо вставьте имена.",
  ],
  unreadable: [
    "The file is damaged or locked. Save it again as xlsx or CSV.",
    "Файл повреждён или защищён паролем. Сохраните его заново как xlsx или CSV.",
  ],
  no_names: ["No names were found.", "Имён не найдено."],
  missing_name: ["There is no name.", "Нет имени."],
  long_name: ["The name “{name}” is over {limit} characters.", "Имя «{name}» длиннее {limit} символов."],
  bad_name: [
    "The name “{name}” has unreadable characters, or is a spreadsheet's error.",
    "В имени «{name}» есть нечитаемые символы, или это ошибка в формуле.",
  ],
  duplicate_name: [
    "“{name}” is also on line {first}. Add something to tell them apart.",
    "«{name}» уже есть в строке {first}. Добавьте что-нибудь, чтобы их различать.",
  ],
  name_taken: [
    "“{name}” is already entered. Remove or change the line.",
    "«{name}» уже в турнире. Удалите или измените строку.",
  ],
  bad_rating: [
    "The rating “{value}” is not a whole number from 0 to 9999. Leave it empty for an unrated player.",
    "Рейтинг «{value}» — не целое число от 0 до 9999. Если рейтинга нет, оставьте пусто.",
  ],
  unclear_columns: [
    "It is not clear which parts of “{text}” are the name and the rating. Add a header such as Name, Rating.",
    "Неясно, где в «{text}» имя, а где рейтинг. Добавьте заголовок, например: Имя, Рейтинг.",
  ],
  title: ["“{text}” was taken for a title or a note.", "«{text}» похоже на заголовок или примечание."],
  total: ["“{text}” was taken for a total.", "«{text}» похоже на итог."],
  other_sheet: ["The sheet “{text}” was not read.", "Лист «{text}» не прочитан."],
});

export const explainRosterProblem = ({ reason, params, detail }: Doubt): string =>
  phraseFor(doubts, reason)?.replace(/\{(\w+)\}/g, (_, name) => params[name] ?? "") ?? detail;
