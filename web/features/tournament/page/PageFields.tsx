import { useState } from "preact/hooks";
import { type FormattedTexts, type PageTexts, type Tournament, usePostQuery } from "../../../api";
import { LONGEST_TEXTS } from "../../../api/tournaments.generated";
import { LoadingOrError, LongTextField, RadioGroup } from "../../../components";
import { t } from "../../../i18n";
import { PageCards } from "./EventDescription";

const ROWS = { description: 9, prizes: 3, schedule: 3, contact: 2 };

/** The page's formatted texts, and a preview of them. */
export function PageFields(props: {
  texts: Partial<PageTexts>;
  tournament?: Tournament;
  onChange(texts: Partial<PageTexts>, part: keyof PageTexts): void;
}) {
  const { texts } = props;
  const [previewing, setPreviewing] = useState(false);
  const preview = usePostQuery<FormattedTexts>(previewing ? "page-previews" : null, texts);
  return (
    <>
      <RadioGroup
        quiet
        label={t("eventPage.title")}
        options={[
          [false, t("eventPage.writing")],
          [true, t("eventPage.preview")],
        ]}
        value={previewing}
        onChange={setPreviewing}
      />
      {previewing &&
        (preview.answer && !preview.waiting && !preview.error ? (
          <PageCards texts={preview.answer} tournament={props.tournament} />
        ) : (
          <LoadingOrError error={!preview.waiting && preview.error} />
        ))}
      {!previewing &&
        (Object.keys(ROWS) as (keyof typeof ROWS)[]).map((part) => (
          <LongTextField
            key={part}
            label={t(`eventPage.part.${part}`)}
            note={t(`eventPage.note.${part}`)}
            rows={ROWS[part]}
            most={LONGEST_TEXTS[part]}
            text={texts[part] ?? ""}
            onInput={(text) => props.onChange({ ...texts, [part]: text }, part)}
          />
        ))}
    </>
  );
}
