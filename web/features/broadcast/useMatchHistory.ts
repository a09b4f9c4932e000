import { useEffect, useMemo, useState } from "preact/hooks";
import { type Frame, type FramePage, isTransient, namesIn, Problem, request, sleep, withNames } from "../../api";

const NONE: Frame[] = [];

/** Every page of frames after that `seq`, through any outage. */
async function fetchFrames(route: string, after: number, unwanted: AbortSignal): Promise<Frame[]> {
  const frames: Frame[] = [];
  for (let more = true; more && !unwanted.aborted; ) {
    try {
      const from = `${route}?after=${frames.at(-1)?.seq ?? after}`;
      const page = await request<FramePage>("GET", from, undefined, unwanted);
      frames.push(...page.frames);
      more = page.more && page.frames.length > 0;
    } catch (error) {
      if (!isTransient(error) && !(error instanceof Problem && ["too_fast", "full"].includes(error.code))) break;
      await sleep(1500);
    }
  }
  return frames;
}

function spliced(allFrames: Frame[], more: Frame[]): Frame[] {
  const next = more.findIndex((frame) => frame.seq === allFrames.length + 1);
  return next < 0 ? allFrames : [...allFrames, ...more.slice(next)];
}

/** Frames that were kept from before a renaming take the names of a newer one. */
function namedAs(newest: Frame | undefined, frames: Frame[]): Frame[] {
  const names = newest ? namesIn(newest) : {};
  const renamed = frames.map((frame) => withNames(frame, names));
  return renamed.every((frame, index) => frame === frames[index]) ? frames : renamed;
}

/** A match from its first frame: the broadcast's `tail`, and whatever that leaves out. Key its user by the match. */
export function useMatchHistory(match: string | null, tail: Frame[] = NONE): Frame[] {
  const [kept, keep] = useState(NONE);
  const allFrames = useMemo(() => namedAs(tail.at(-1), spliced(kept, tail)), [kept, tail]);
  useEffect(() => keep((old) => spliced(old, allFrames)), [allFrames]);
  const newest = tail.at(-1)?.seq ?? Infinity;
  const missing = allFrames.length < newest;
  useEffect(() => {
    if (!match || !missing) return;
    const leaving = new AbortController();
    void fetchFrames(`matches/${match}/frames`, allFrames.length, leaving.signal).then((more) =>
      keep((old) => spliced(old, more)),
    );
    return () => leaving.abort();
  }, [match, missing, missing && allFrames.length, tail === NONE]);
  return allFrames;
}

/** For a commentator: the same frames, with every hand open in the rounds that are finished. */
export function useOpenHands(frames: Frame[], wanted: boolean): Frame[] {
  const [opened, setOpened] = useState(NONE);
  const newest = frames.at(-1) as Frame<{ round?: number }> | undefined;
  useEffect(() => {
    if (!wanted || !newest) return;
    const leaving = new AbortController();
    void fetchFrames(`matches/${newest.id}/commentary`, opened.at(-1)?.seq ?? 0, leaving.signal).then(
      (more) => leaving.signal.aborted || setOpened([...opened, ...more]),
    );
    return () => leaving.abort();
  }, [wanted, newest?.view.round, newest?.status]);
  return useMemo(() => {
    const bySeq = new Map(opened.map((frame) => [frame.seq, frame]));
    return wanted
      ? namedAs(
          newest,
          frames.map((frame) => bySeq.get(frame.seq) ?? frame),
        )
      : frames;
  }, [frames, opened, wanted]);
}
