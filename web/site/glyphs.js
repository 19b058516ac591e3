// Has the browser draw the letters that the program's own font lacks. Each run of them is traced
// into a font of one glyph, with a private-use character of its own. So the browser shapes the
// run, and the program lays it out and colours it like any other letter.

const LACKING = "[^\\0-\\u052f\\u1e00-\\u200b\\u200e-\\u20bf\\u{f0000}-\\u{ffffd}]";
/** A run is short enough for a line of the panel, since it can't wrap. */
const RUN = new RegExp(`${LACKING}(?:(?:${LACKING}| ){0,14}${LACKING})?`, "gu");
const FIRST_PRIVATE = 0xf0000;
const PRIVATE = /[\u{f0000}-\u{ffffd}]/gu;
/** In pixels, which are the font's units too. */
const [EM, ASCENT, DESCENT] = [64, 62, 20];

/** @type {string[]} The runs so far, by their characters. */
const runs = [];

/**
 * @param {string} text
 * @param {(font: Uint8Array) => void} load Is given each font that is new.
 */
export function drawable(text, load) {
  return text.replace(RUN, (run) => {
    if (!runs.includes(run)) load(font(FIRST_PRIVATE + runs.push(run) - 1, trace(run)));
    return String.fromCodePoint(FIRST_PRIVATE + runs.indexOf(run));
  });
}

/**
 * The inverse of `drawable`.
 * @param {string} text
 */
export function readable(text) {
  return text.replace(PRIVATE, (sign) => runs[(sign.codePointAt(0) ?? 0) - FIRST_PRIVATE] ?? sign);
}

/**
 * @param {string} run
 * @returns {{width: number, points: number[][]}} A rectangle for each stretch of ink in a row of pixels.
 */
function trace(run) {
  const [room, height] = [20 * EM, ASCENT + DESCENT];
  const canvas = Object.assign(document.createElement("canvas"), { width: room, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.font = `${EM}px system-ui, sans-serif`;
  context.fillText(run, 0, ASCENT, room);
  const width = Math.min(room, Math.ceil(context.measureText(run).width));
  const { data } = context.getImageData(0, 0, room, height);
  // Of an emoji, the dark parts are kept.
  const isInk = (/** @type {number} */ at) => data[4 * at + 3] > 127 && data[4 * at + 1] < 190;
  const points = [];
  for (let row = 0; row < height; row++) {
    for (let left = 0, right = 0; left < width; left = ++right) {
      while (right < width && isInk(row * room + right)) right++;
      const top = ASCENT - row;
      if (right > left) points.push([left, top - 1], [left, top], [right, top], [right, top - 1]);
    }
  }
  return { width, points: points.slice(0, 0xfffc) };
}

/**
 * A TrueType file, in the least that the format allows. Every table is a list of 16-bit words.
 * @param {number} code
 * @param {{width: number, points: number[][]}} glyph
 */
function font(code, { width, points }) {
  const long = (/** @type {number} */ value) => [value >>> 16, value & 0xffff];
  const zeros = (/** @type {number} */ count) => Array(count).fill(0);
  const letters = (/** @type {string} */ text) => [...text].map((letter) => letter.charCodeAt(0));
  const steps = (/** @type {number} */ axis) => points.map((at, index) => at[axis] - (points[index - 1]?.[axis] ?? 0));
  const [box, contours, name] = [[0, -DESCENT, width, ASCENT], points.length / 4, letters(`run${code}`)];
  const [ends, onCurve] = [zeros(contours).map((_, index) => 4 * index + 3), Array(2 * contours).fill(0x0101)];
  const glyf = [contours, ...box, ...ends, 0, ...onCurve, ...steps(0), ...steps(1)];
  const tables = Object.entries({
    cmap: [0, 1, 3, 10, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1, ...long(code), ...long(code), 0, 1],
    glyf,
    head: [1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, EM, ...zeros(8), ...box, 0, 8, 2, 1, 0],
    hhea: [1, 0, 60, -17, 0, width, 0, 0, width, 1, ...zeros(7), 2],
    hmtx: [0, 0, width, 0],
    loca: [0, 0, 0, 0, ...long(2 * glyf.length)],
    maxp: [1, 0, 2, points.length, contours, 0, 0, 1, ...zeros(8)],
    name: [0, 2, 30, ...[1, 6].flatMap((id) => [3, 1, 0x409, id, 2 * name.length, 0]), ...name],
  });
  let body = /** @type {number[]} */ ([]);
  const directory = tables.flatMap(([tag, words]) => {
    const [[a, b, c, d], offset] = [letters(tag), 12 + 16 * tables.length + 2 * body.length];
    body = body.concat(words, zeros(words.length % 2));
    return [(a << 8) | b, (c << 8) | d, 0, 0, ...long(offset), ...long(2 * words.length)];
  });
  const words = [1, 0, tables.length, 128, 3, 0].concat(directory, body);
  return Uint8Array.from(words.flatMap((word) => [word >> 8, word]));
}
