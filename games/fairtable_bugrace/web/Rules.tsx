import { t, tList } from "/kit.js";
import { Bug, sideOf } from "./art/Bug";
import { Cover } from "./art/portraits";
import { FOOTING, Track, yOf } from "./art/Track";
import { Cards } from "./Card";
import { lookOf } from "./looks";
import { describe } from "./narration";
import { type Part, poseOf, START } from "./view";

interface FigureProps {
  bug: string;
  caption: string;
  look: string;
  lit?: string;
  blocked?: Part;
  finish?: number;
}

function Figure({ bug, caption, look, lit, blocked, finish = 9 }: FigureProps) {
  const pose = poseOf(bug);
  const [x, y] =
    !blocked || blocked === "B" ? [0, yOf(pose.B + 3.1)] : [sideOf(blocked) * FOOTING, yOf(pose[blocked] + 0.55)];
  return (
    <figure>
      <svg class="race-art" viewBox="-76 -236 152 240" role="img" aria-label={describe(pose)}>
        <Track finish={finish} first={0} last={7} />
        <Bug look={lookOf(0, look)} pose={pose} lit={lit} labelled />
        {blocked && (
          <g transform={`translate(${x} ${y})`} stroke="#fff">
            <circle r="11" fill="#c4271a" stroke-width="2" />
            <path d="M-6 0H6" stroke-width="4" />
          </g>
        )}
      </svg>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

const items = (lines: readonly string[]) => lines.map((line) => <li key={line}>{line}</li>);

export const Rules = () => (
  <div class="prose race-rules race-glade">
    <Cover />
    <p>{t("bugrace.rules.intro")}</p>

    <h2>{t("bugrace.rules.walkingHeading")}</h2>
    <p>{t("bugrace.rules.anatomy")}</p>
    <div class="race-figures">
      <Figure look="ladybird" bug={START} caption={t("bugrace.rules.startCaption")} />
      <Figure look="ladybird" bug="1 4,3,2 4,3,2" lit="L1L2L3R1R2R3" caption={t("bugrace.rules.legsCaption")} />
      <Figure look="ladybird" bug="2 4,3,2 4,3,2" caption={t("bugrace.rules.bodyCaption")} />
    </div>
    <p>{t("bugrace.rules.limits")}</p>
    <div class="race-figures">
      <Figure look="stag" bug="2 4,3,2 4,3,2" lit="L2" blocked="L2" caption={t("bugrace.rules.tangleCaption")} />
      <Figure look="bee" bug="2 4,3,2 5,3,2" lit="R1" blocked="R1" caption={t("bugrace.rules.reachCaption")} />
      <Figure look="ant" bug="2 4,3,1 4,3,2" lit="L3" blocked="B" caption={t("bugrace.rules.dragCaption")} />
    </div>

    <h2>{t("bugrace.rules.cardsHeading")}</h2>
    <p>{t("bugrace.rules.cards")}</p>
    <Cards label={t("bugrace.rules.cardsHeading")} cards={["L1R1", "L1L2R3", "L2L3R1R2"]} />

    <h2>{t("bugrace.rules.roundHeading")}</h2>
    <ol>{items(tList("bugrace.rules.roundSteps"))}</ol>

    <h2>{t("bugrace.rules.winningHeading")}</h2>
    <p>{t("bugrace.rules.winning")}</p>
    <div class="race-figures race-station">
      <Figure look="robot-stag" bug="2 5,4,3 5,4,3" finish={2} caption={t("bugrace.rules.notYetCaption")} />
      <Figure look="robot-ladybird" bug="3 5,4,2 5,4,3" finish={2} caption={t("bugrace.rules.finishedCaption")} />
    </div>

    <h2>{t("bugrace.rules.rulingsHeading")}</h2>
    <ul>{items(tList("bugrace.rules.rulings"))}</ul>
  </div>
);
