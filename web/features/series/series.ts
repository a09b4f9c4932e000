import { useEffect, useState } from "preact/hooks";
import { type EventSeries, type ListedEvening, me, request, type Season, useQuery, type Weekly } from "../../api";
import { language, t } from "../../i18n";

export const EVERY = 15_000;

export interface LiveSeries extends EventSeries {
  /** Counts the changes made on this page, so that the table is fetched again after each. */
  changes: number;
  send(method: string, route: string, body?: unknown): Promise<void>;
}

export function useSeries(id: string): { series?: LiveSeries | undefined; error?: unknown } {
  const viewer = me.use()?.id;
  const { answer, error, refresh } = useQuery<EventSeries>(`series/${id}`, EVERY);
  const [changed, setChanged] = useState<{ series: EventSeries; over: EventSeries | undefined; count: number }>();
  useEffect(() => void (answer && refresh()), [viewer]);
  async function send(method: string, route: string, body?: unknown) {
    const series = await request<EventSeries>(method, `series/${id}${route && "/"}${route}`, body);
    setChanged((old) => ({ series, over: answer, count: (old?.count ?? 0) + 1 }));
    refresh();
  }
  const shown = changed && changed.over === answer ? changed.series : answer;
  return { series: shown && { ...shown, changes: changed?.count ?? 0, send }, error };
}

export const isToCome = ({ status }: ListedEvening): boolean => status === "entry" || status === "running";

export const seasonName = ({ name, number }: Season): string => name ?? t("series.seasonNumber", { number });

/** 1 January 2024 was a Monday. */
export const dayName = (day: number): string =>
  new Date(2024, 0, day).toLocaleDateString(language(), { weekday: "long" });

export const shortDate = (ms: number): string =>
  new Date(ms).toLocaleDateString(language(), { day: "numeric", month: "short" });

export const weeklyWords = ({ day, time, time_zone }: Weekly): string =>
  t("series.weeklyAt", { day: dayName(day), time, zone: time_zone.replaceAll("_", " ") });
