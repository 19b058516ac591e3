// The tab's history. It has an entry for the game, and one more for each screen that lies over the
// game, so that Back closes the top one. All of them hold the game as it is now.

/**
 * @typedef {object} Entry
 * @property {string} snapshot
 * @property {number} depth How many screens lie over the game.
 * @property {number} visit Tells this game's entries from those of an earlier link in the tab.
 */

/** @type {{link: string, snapshot: string} | undefined} */
let game;
let [visit, depth, wanted, isGoingBack, retry] = [0, 0, 0, false, 0];

export function site() {
  return location.href.split("#")[0];
}

/**
 * Takes up the entry that the tab is at.
 * @returns {[string, string]} What follows `#`, and the session that this tab had there.
 */
export function arrive() {
  /** @type {Partial<Entry>} Release 0.2 kept the snapshot alone. */
  const entry = typeof history.state === "string" ? { snapshot: history.state } : (history.state ?? {});
  [visit, depth, wanted, game] = [entry.visit ?? Math.random(), entry.depth ?? 0, 0, undefined];
  return [location.hash.slice(1), entry.snapshot ?? ""];
}

/**
 * @param {string} link What follows `#`, or nothing for the bare address.
 * @param {string} snapshot
 */
export function setAddress(link, snapshot) {
  game = { link, snapshot };
  update();
}

/** @param {number} screens How many lie over the game. */
export function keepEntries(screens) {
  if (screens === wanted) return;
  wanted = screens;
  update();
}

function update() {
  clearTimeout(retry);
  if (!game || isGoingBack) return;
  const { link, snapshot } = game;
  const url = link ? `${site()}#${link}` : site();
  // Browsers limit how often the address changes. Some throw, and some ignore the call.
  try {
    history.replaceState({ snapshot, visit, depth }, "", url);
    for (; depth < wanted; depth++) history.pushState({ snapshot, visit, depth: depth + 1 }, "", url);
  } catch (error) {
    console.warn(error);
  }
  if (history.state?.snapshot !== snapshot) retry = window.setTimeout(update, 1000);
  isGoingBack = depth > wanted;
  if (isGoingBack) history.go(wanted - depth);
}

/**
 * @param {(link: string, snapshot: string) => void} open For another game's address.
 * @param {(depth: number) => void} close For Back, with the number of screens that are to stay.
 */
export function watchHistory(open, close) {
  window.addEventListener("popstate", ({ state }) => {
    clearTimeout(retry);
    const isOwn = isGoingBack;
    isGoingBack = false;
    if (state?.visit !== visit) return open(...arrive());
    depth = state.depth;
    if (!isOwn && depth < wanted) close((wanted = depth));
    update();
  });
}
