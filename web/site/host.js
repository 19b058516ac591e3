// What the program asks of the browser. Workers load this too, so nothing here runs by itself.

import { keepEntries, watchHistory } from "./address.js";
import { readable } from "./glyphs.js";

export { setAddress, site } from "./address.js";
export { drawable } from "./glyphs.js";
export { Socket, request, secret } from "./network.js";

/**
 * @typedef {object} Inbox
 * @property {(text: string) => void} pasted
 * @property {(name: string, bytes: Uint8Array) => void} file
 * @property {(link: string, snapshot: string) => void} address
 * @property {(depth: number) => void} back
 * @property {() => void} stored
 * @property {(words: string) => void} trouble
 */

/** One byte more than the program takes, so that it can tell a file that is too large. */
const MOST_BYTES = 16 * 1024 * 1024 + 1;

/** @type {Inbox} */
let inbox;
let hasAskedToPersist = false;
let screens = 0;
/** @type {HTMLInputElement} Kept here, or the browser may collect it while its dialog is open. */
let chooser;

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} title
 * @param {string} news For screen readers, which speak whenever it is written.
 */
export function announce(title, news) {
  const region = element("news");
  [title, news] = [readable(title), readable(news)];
  if (document.title !== title) document.title = title;
  if (region.textContent !== news) region.textContent = news;
}

function dialog() {
  return /** @type {HTMLDialogElement} */ (element("typing"));
}

/** @param {number} count How many screens lie over the game. For Back, the dialog is one more. */
export function setDepth(count) {
  screens = count;
  keepEntries(count + Number(dialog().open));
}

function canvas() {
  return /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
}

/**
 * @param {number} width
 * @param {number} height
 */
export function resizeCanvas(width, height) {
  Object.assign(canvas(), { width, height });
}

/** The program's memory, and the place in it of the frame on show. */
export const frame = { memory: /** @type {WebAssembly.Memory | undefined} */ (undefined), start: 0 };

/**
 * @param {number} start Where the frame's pixels begin in the program's memory.
 * @param {number} top
 * @param {number} rows
 */
export function paintRows(start, top, rows) {
  const { width } = canvas();
  if (!frame.memory) return;
  frame.start = start;
  const bytes = new Uint8ClampedArray(frame.memory.buffer, start + 4 * width * top, 4 * width * rows);
  canvas().getContext("2d")?.putImageData(new ImageData(bytes, width), 0, top);
}

/**
 * A canvas can't raise a phone's keyboard or take a paste, so text is typed in a dialog.
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => void} report Hears of each change.
 */
export function askText(label, value, report) {
  const input = /** @type {HTMLInputElement} */ (element("text"));
  element("label").textContent = readable(label);
  Object.assign(input, { value, oninput: () => report(input.value) });
  dialog().onclose = () => {
    canvas().focus();
    setDepth(screens);
  };
  dialog().showModal();
  setDepth(screens);
  input.select();
}

/** @param {Inbox} program */
export function listen(program) {
  inbox = program;
  const close = (/** @type {number} */ depth) => {
    dialog().close();
    inbox.back(depth);
  };
  watchHistory((link, snapshot) => inbox.address(link, snapshot), close);
  // The program paints only the rows that change.
  window.addEventListener("contextrestored", () => paintRows(frame.start, 0, canvas().height), { capture: true });
  window.addEventListener("storage", () => inbox.stored());
  window.addEventListener("paste", (event) => event.target === element("text") || receive(event.clipboardData));
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    receive(event.dataTransfer);
  });
}

/** @param {DataTransfer | null} data */
function receive(data) {
  if (data?.files.length) read(data.files[0]);
  else inbox.pasted(data?.getData("text/plain") ?? "");
}

/** @param {File} file */
async function read(file) {
  try {
    inbox.file(file.name, new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()));
  } catch {
    inbox.trouble(`The browser could not read ${file.name}.`);
  }
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page from the local network is not secure, and so has only the older way.
    const fill = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    if (!isCopied) inbox.trouble("The browser doesn't let this page copy. The address holds the game, so copy that.");
  }
}

export async function paste() {
  try {
    inbox.pasted(await navigator.clipboard.readText());
  } catch {
    inbox.trouble("The browser doesn't let this page read the clipboard. Press Ctrl+V, or Cmd+V on a Mac.");
  }
}

export function upload() {
  chooser = Object.assign(document.createElement("input"), { type: "file" });
  chooser.onchange = () => chooser.files?.length && read(chooser.files[0]);
  chooser.click();
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((wake) => setTimeout(wake, milliseconds));
}

// Where storage is forbidden, it reads as empty, and the first write says why.

export function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** @param {string} key */
export function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} [value] With none, the key is removed.
 * @returns {string | undefined} The name of any error.
 */
export function store(key, value) {
  // Otherwise a browser may delete the games when it is short of room, or after a week away.
  if (!hasAskedToPersist && key.includes("/games/")) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(console.warn);
  }
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
  } catch (error) {
    return /** @type {Error} */ (error).name;
  }
}

/** One worker, which is made when there is work for it. */
export class Thinker {
  /** @type {WebAssembly.Module} */
  static program;
  /** @type {Worker | undefined} */
  #worker;
  #isBusy = false;

  /**
   * @param {string} work
   * @param {(found: string | undefined, isDone: boolean) => void} report
   */
  start(work, report) {
    this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#isBusy = true;
    this.#worker.onmessage = ({ data }) => {
      this.#isBusy = typeof data === "string";
      report(this.#isBusy ? data : data.last, !this.#isBusy);
    };
    this.#worker.onerror = () => {
      this.close();
      report(undefined, true);
      inbox.trouble("The computer could not go on thinking. Try again, or reload the page: the game is kept.");
    };
    this.#worker.postMessage({ program: Thinker.program, work });
  }

  /** An idle worker is kept, for what it has found. */
  stop() {
    if (this.#isBusy) this.close();
  }

  close() {
    if (!this.#worker) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
    this.#isBusy = false;
  }
}
