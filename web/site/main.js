// Loads the program, and hands it the page.

import { arrive } from "./address.js";
import { Thinker, element, frame } from "./host.js";
import init, { open } from "./inarow.js";

const cover = element("cover");
const progress = /** @type {HTMLProgressElement} */ (element("progress"));

/** @returns {Promise<WebAssembly.Module>} */
async function load() {
  const response = await fetch(new URL("inarow_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      progress.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  // Not every server knows the type, without which a browser won't compile as it downloads.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

/** @param {string} words */
function fail(words) {
  progress.hidden = true;
  cover.hidden = false;
  element("trouble").textContent ||= words;
}

/**
 * The canvas would swallow every key. These stay with the browser: pasting, reloading, zooming the
 * page, and ways to leave it.
 * @param {KeyboardEvent} event
 */
function isBrowsers({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if ((ctrlKey || metaKey) && shiftKey && /^[ij]$/i.test(key)) return true;
  if (ctrlKey || metaKey) return /^([vrlq+=\-\d]|Tab|PageUp|PageDown)$/i.test(key);
  return (altKey && /^(Arrow.*|d)$/i.test(key)) || (shiftKey && key === "Insert") || /^F([35-9]|1[12])$/.test(key);
}

window.addEventListener("keydown", (event) => isBrowsers(event) && event.stopPropagation(), { capture: true });
window.addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) fail("inarow has stopped. Reload the page to go on with your game.");
});

// Where a pixel ratio is emulated, as in a browser's device mode, this size ignores it, and the game would be
// drawn at a third of its width. Without it the window works out its size from the ratio.
Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");

new MutationObserver((_, observer) => {
  const canvas = document.querySelector("canvas");
  if (!canvas) return;
  observer.disconnect();
  canvas.setAttribute("role", "application");
  canvas.setAttribute("aria-label", "The game. Type a column's number to play, or a question mark for all the keys.");
  canvas.focus();
  cover.hidden = true;
}).observe(document.body, { childList: true });

try {
  Thinker.program = await load();
  frame.memory = (await init({ module_or_path: Thinker.program })).memory;
  open(...arrive());
} catch (error) {
  fail(`inarow could not start: ${error instanceof Error ? error.message : error}.`);
}

// Only secure pages can have one, and the game doesn't need it.
navigator.serviceWorker?.register("offline.js").catch(console.warn);
