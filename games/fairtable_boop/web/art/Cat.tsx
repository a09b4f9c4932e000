// The pieces, drawn around the origin to fit a square of 100. Orange wears stripes; grey a white bib and a collar.

import type { Piece } from "../view";

export type Mood = "calm" | "startled" | "happy";
type Props = Piece & { mood?: Mood | undefined };

export const coat = (seat: number): string => (seat ? "boop-coat boop-grey" : "boop-coat boop-orange");

export function Cat({ seat, piece, mood = "calm" }: Props) {
  const grown = piece === "cat";
  return (
    <g class={coat(seat)}>
      {grown ? <CatBody seat={seat} /> : <KittenBody seat={seat} />}
      <g transform={grown ? "translate(0 -15)" : "translate(0 3) rotate(-6) scale(.8)"}>
        <Head seat={seat} piece={piece} mood={mood} />
      </g>
    </g>
  );
}

export function CatIcon(props: Props) {
  return (
    <svg class="boop-icon" viewBox={props.piece === "cat" ? "-42 -50 92 98" : "-36 -42 76 81"} aria-hidden="true">
      <Cat {...props} />
    </svg>
  );
}

export function Mark({ seat }: { seat: number }) {
  return (
    <svg class="boop-mark" viewBox="-32 -36 64 64" aria-hidden="true">
      <g class={coat(seat)}>
        <Head seat={seat} piece="kitten" mood="calm" />
      </g>
    </svg>
  );
}

function Tail({ path, seat }: { path: string; seat: number }) {
  return (
    <>
      <path class="boop-tail-edge" d={path} />
      <path class="boop-tail" d={path} />
      {seat === 0 && <path class="boop-tail-rings" d={path} />}
    </>
  );
}

function CatBody({ seat }: { seat: number }) {
  return (
    <>
      <ellipse class="boop-shadow" cy="42" rx="35" ry="6" />
      <Tail seat={seat} path="M22 36C44 38 43 20 39 10q-3-8 2-13" />
      <path class="boop-fur" d="M-19-4C-34 14-36 42-17 42h34C36 42 34 14 19-4Z" />
      {seat ? (
        <>
          <path class="boop-white" d="M-14 6C-15 22-6 31 0 33 6 31 15 22 14 6Z" />
          <path class="boop-collar" d="M-20 3Q0 17 20 3" />
          <circle class="boop-bell" cy="15" r="4.5" />
        </>
      ) : (
        <path class="boop-stripes" d="M-25 13l9 3M-28 22l10 2M25 13l-9 3M28 22l-10 2M-7 14q7 4 14 0M-5 22q5 3 10 0" />
      )}
      <path class="boop-paws" d="M-16 32v6c0 8 14 8 14 0v-6M16 32v6c0 8-14 8-14 0v-6" />
    </>
  );
}

function KittenBody({ seat }: { seat: number }) {
  return (
    <>
      <ellipse class="boop-shadow" cy="31" rx="23" ry="4.5" />
      <g transform="translate(12 25) scale(.7)">
        <Tail seat={seat} path="M0 0q19 2 21-14" />
      </g>
      <path class="boop-fur" d="M-13 13C-21 22-19 31-10 31h20c9 0 11-9 3-18Z" />
      {seat === 1 && <path class="boop-collar" d="M-12 18q12 7 24-2" />}
      <path class="boop-paws" d="M-11 28c-1 6 10 6 9 0M11 28c1 6-10 6-9 0" />
    </>
  );
}

function Head({ seat, piece, mood }: Piece & { mood: Mood }) {
  return (
    <>
      <path
        class="boop-fur"
        d="M-25-9Q-29-22-24-31-15-29-9-21q9-2 18 0 6-8 15-10 5 9 1 22C34 9 21 21 0 21S-34 9-25-9Z"
      />
      <path class="boop-pink" d="M-22-14q-2-6 0-11 5 2 8 6ZM22-14q2-6 0-11-5 2-8 6Z" />
      {seat ? (
        <path class="boop-white" d="M0-13C3-2 6 4 13 8q5 11.5-13 11.5T-13 8C-6 4-3-2 0-13Z" />
      ) : (
        <path class="boop-stripes" d="M0-19v9M-7-18l1 6M7-18l-1 6M-26 1l5 1M26 1l-5 1" />
      )}
      <Eyes piece={piece} mood={mood} />
      <path class="boop-nose" d="M-3 5h6L0 8.5Z" />
      {mood === "startled" ? (
        <circle class="boop-pupil" cy="14" r="3" />
      ) : (
        <path class="boop-whiskers" d="M-6 12q4 3 6-3 2 6 6 3" />
      )}
      {piece === "cat" && <path class="boop-whiskers" d="M-20 8l-16-2M-20 12l-14 4M20 8l16-2M20 12l14 4" />}
    </>
  );
}

function Eyes({ piece, mood }: { piece: Piece["piece"]; mood: Mood }) {
  if (mood === "happy") return <path class="boop-lids" d="M-17 1q5-7 10 0M7 1q5-7 10 0" />;
  return (
    <>
      {[-12, 12].map((x) => (
        <g key={x} transform={`translate(${x} -1)`}>
          {mood === "startled" ? (
            <>
              <circle class="boop-wide-eye" r="6.5" />
              <circle class="boop-pupil" r="2.5" />
            </>
          ) : piece === "cat" ? (
            <>
              <path class="boop-iris" d="M-6-2q6-4 12 0C6 6-6 6-6-2Z" />
              <ellipse class="boop-pupil" rx="2" ry="3.6" />
            </>
          ) : (
            <>
              <circle class="boop-pupil" r="5.2" />
              <circle class="boop-white" cx="1.6" cy="-1.8" r="1.9" />
            </>
          )}
        </g>
      ))}
    </>
  );
}
