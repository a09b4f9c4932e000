// Reads JSON Lines as people save them, a piece at a time, within the limits of docs/reference/record.md.

import { type Fields, isObject } from "./signatures";

export const LARGEST_FILE = 256 * 2 ** 20;
const LONGEST_RECORD_LINE = 65_536;
export const LONGEST_LOG_LINE = 262_144;
const DEEPEST = 16;
const PIECE = 65_536;
const WORK_MS = 20;
const TOKEN = /"(?:[^"\\]|\\.)*"?|[[\]{}:]|-?\d[\d.eE+-]*/g;
const PADDING = " \t\ufeff\x1a";

export type Cause =
  "large" | "empty" | "encoding" | "long" | "deep" | "json" | "twice" | "events" | "kind" | "newer" | "proof";

/** The file says nothing either way. That is no fault of the host's. */
export class Unreadable extends Error {
  constructor(
    readonly why: Cause,
    readonly line = 0,
  ) {
    super(why);
  }
}

export interface Watcher {
  signal: AbortSignal;
  /** Is told the share of the file that has been read, from 0 to 1. */
  onProgress?(share: number): void;
}

/** Lets the page draw and hear the reader between lines. Once `signal` is aborted, it throws. */
export class LineReader {
  /** Of the line that was read last. */
  number = 0;
  longest = LONGEST_RECORD_LINE;
  private readonly lines: AsyncGenerator<TextLine>;
  private workUntil = 0;

  constructor(
    file: Blob,
    private readonly watcher: Watcher,
  ) {
    this.lines = textLines(file);
  }

  /** Undefined at the end of the file. */
  async next(): Promise<Fields | undefined> {
    const { done, value } = await this.lines.next();
    if (done) return undefined;
    if (performance.now() > this.workUntil) {
      this.watcher.onProgress?.(value.share);
      await nextTask();
      this.workUntil = performance.now() + WORK_MS;
    }
    this.watcher.signal.throwIfAborted();
    this.number = value.number;
    return parseLine(value, this.longest);
  }
}

/** Not a timer, which a tab in the background gets only once a second. */
const nextTask = (): Promise<void> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

interface TextLine {
  /** From 1, blank lines included. */
  number: number;
  text: string;
  share: number;
}

/** Passes over blank lines. */
async function* textLines(file: Blob): AsyncGenerator<TextLine> {
  if (file.size > LARGEST_FILE) throw new Unreadable("large");
  const decode = decoderFor(new Uint8Array(await file.slice(0, 4).arrayBuffer()));
  let [rest, number] = ["", 0];
  for (let at = 0; at < file.size; at += PIECE) {
    const [piece, more] = [await file.slice(at, at + PIECE).arrayBuffer(), at + PIECE < file.size];
    try {
      rest += decode(piece, more);
    } catch {
      throw new Unreadable("encoding");
    }
    // A return at the end of a piece may belong to a line feed in the next.
    const lines = rest.split(more ? /\r{0,2}\n|\r(?!\r?$)/ : /\r{0,2}\n|\r/);
    rest = more ? (lines.pop() ?? "") : "";
    for (const [place, line] of lines.entries()) {
      const [text, share] = [unpadded(line), Math.min(1, (at + (PIECE * place) / lines.length) / file.size)];
      number++;
      if (text) yield { number, text, share };
    }
    if (rest.length > 2 * LONGEST_LOG_LINE) throw new Unreadable("long", number + 1);
  }
}

/** Refuses a line that two readers might read differently. */
function parseLine({ text, number }: TextLine, longest: number): Fields {
  if (text.length > longest && [...text].length > longest) throw new Unreadable("long", number);
  let [depth, keys] = [0, 0];
  const marked = text.replace(TOKEN, (token) => {
    if (token === ":") keys++;
    else if ("[{".includes(token)) depth++;
    else if ("]}".includes(token)) depth--;
    // `JSON.parse` would read 1.0 as an integer, which it is not. No hash or signature holds for what stands in for it.
    else if (/^-?\d+[.eE]/.test(token)) return "0.5";
    if (depth > DEEPEST) throw new Unreadable("deep", number);
    return token;
  });
  let value: unknown;
  try {
    value = JSON.parse(marked);
  } catch {
    throw new Unreadable("json", number);
  }
  if (!isObject(value)) throw new Unreadable("json", number);
  // `JSON.parse` keeps only the last of two equal keys.
  if (keysIn(value) !== keys) throw new Unreadable("twice", number);
  return value;
}

/** Lines `first` to `last`, as a file of their own. */
export async function excerpt(file: Blob, first: number, last: number): Promise<Blob> {
  const kept: string[] = [];
  for await (const { number, text } of textLines(file)) {
    if (number >= first) kept.push(`${text}\n`);
    if (number >= last) break;
  }
  return new Blob(kept);
}

function decoderFor(start: Uint8Array): (piece: ArrayBuffer, more: boolean) => string {
  const begins = (...mark: number[]) => mark.every((byte, place) => start[place] === byte);
  const little = begins(0xff, 0xfe);
  if (begins(0xff, 0xfe, 0, 0) || begins(0, 0, 0xfe, 0xff))
    return (piece) => {
      const view = new DataView(piece);
      const letter = (_: unknown, place: number) => String.fromCodePoint(view.getUint32(4 * place, little));
      return Array.from({ length: Math.ceil(piece.byteLength / 4) }, letter).join("");
    };
  const decoder = new TextDecoder(little ? "utf-16le" : begins(0xfe, 0xff) ? "utf-16be" : "utf-8", { fatal: true });
  return (piece, stream) => decoder.decode(piece, { stream });
}

function unpadded(line: string): string {
  let [start, end] = [0, line.length];
  while (start < end && PADDING.includes(line.charAt(start))) start++;
  while (start < end && PADDING.includes(line.charAt(end - 1))) end--;
  return line.slice(start, end);
}

function keysIn(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const inner: unknown[] = Object.values(value);
  return inner.reduce((sum: number, each) => sum + keysIn(each), Array.isArray(value) ? 0 : inner.length);
}
