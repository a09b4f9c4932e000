import { Bug, sideOf } from "./art/Bug";
import { Cover } from "./art/portraits";
import { FOOTING, Track, yOf } from "./art/Track";
import { Cards } from "./Card";
import { lookOf } from "./looks";
import { describe } from "./narration";
import { text } from "./rulebook";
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
    <p>{text.intro}</p>

    <h2>{text.walking}</h2>
    <p>{text.anatomy}</p>
    <div class="race-figures">
      <Figure look="ladybird" bug={START} caption={text.atStart} />
      <Figure look="ladybird" bug="1 4,3,2 4,3,2" lit="L1L2L3R1R2R3" caption={text.legsStep} />
      <Figure look="ladybird" bug="2 4,3,2 4,3,2" caption={text.bodyFollows} />
    </div>
    <p>{text.limits}</p>
    <div class="race-figures">
      <Figure look="stag" bug="2 4,3,2 4,3,2" lit="L2" blocked="L2" caption={text.tangle} />
      <Figure look="bee" bug="2 4,3,2 5,3,2" lit="R1" blocked="R1" caption={text.reach} />
      <Figure look="ant" bug="2 4,3,1 4,3,2" lit="L3" blocked="B" caption={text.drag} />
    </div>

    <h2>{text.cards}</h2>
    <p>{text.cardsText}</p>
    <Cards label={text.cards} cards={["L1R1", "L1L2R3", "L2L3R1R2"]} />

    <h2>{text.round}</h2>
    <ol>{items(text.roundSteps)}</ol>

    <h2>{text.winning}</h2>
    <p>{text.winningText}</p>
    <div class="race-figures race-station">
      <Figure look="robot-stag" bug="2 5,4,3 5,4,3" finish={2} caption={text.notYet} />
      <Figure look="robot-ladybird" bug="3 5,4,2 5,4,3" finish={2} caption={text.home} />
    </div>

    <h2>{text.rulings}</h2>
    <ul>{items(text.rulingList)}</ul>
  </div>
);
