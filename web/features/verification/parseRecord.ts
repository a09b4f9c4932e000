// Reads a record as people save it, within the limits of docs/reference/record.md.

const LONGEST_LINE = 65_536;
const DEEPEST = 16;
const TOKEN = /"(?:[^"\\]|\\.)*"?|[[\]{}:]|-?\d[\d.eE+-]*/g;

/** A line that cannot be read, or that two readers might read differently, is null. */
export function parseRecord(bytes: Uint8Array): unknown[] {
  return textOf(bytes)
    .split(/[\r\n]+/)
    .map((line) => line.replaceAll("\x1a", " ").trim())
    .filter(Boolean)
    .map(parsed);
}

function textOf(bytes: Uint8Array): string {
  const begins = (...mark: number[]) => mark.every((byte, place) => bytes[place] === byte);
  const little = begins(0xff, 0xfe);
  if (begins(0xff, 0xfe, 0, 0) || begins(0, 0, 0xfe, 0xff)) {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const letter = (_: unknown, place: number) => String.fromCodePoint(view.getUint32(4 * place, little));
    return Array.from({ length: bytes.length >> 2 }, letter).join("");
  }
  return new TextDecoder(little ? "utf-16le" : begins(0xfe, 0xff) ? "utf-16be" : "utf-8").decode(bytes);
}

function parsed(line: string): unknown {
  if (line.length > LONGEST_LINE) return null;
  let [depth, keys] = [0, 0];
  for (const [token] of line.matchAll(TOKEN)) {
    if (token === ":") keys++;
    else if ("[{".includes(token)) depth++;
    else if ("]}".includes(token)) depth--;
    else if (!token.startsWith('"') && !(/^-?\d+$/.test(token) && Number.isSafeInteger(Number(token)))) return null;
    if (depth > DEEPEST) return null;
  }
  try {
    const value: unknown = JSON.parse(line);
    // `JSON.parse` keeps only the last of two equal keys.
    return keysIn(value) === keys ? value : null;
  } catch {
    return null;
  }
}

function keysIn(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const inner: unknown[] = Object.values(value);
  return inner.reduce((sum: number, each) => sum + keysIn(each), Array.isArray(value) ? 0 : inner.length);
}
