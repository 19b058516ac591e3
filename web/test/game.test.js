// The built site, as people use it. What the page shows is read from its live region.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { PHONE, hear, launch, move, serve, upload } from "./site.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

const [site, browser] = await Promise.all([serve(), launch()]);
after(() => browser.close().then(site.close));

const TWO_PEOPLE = `(width: 7, seats: [(name: "Left"), (name: "Right", control: Human)])`;

/**
 * A browser that has never been here. The test fails on any error, or request to another site.
 * @param {TestContext} t
 * @param {BrowserContextOptions & {url?: string, before?: () => void}} options
 */
async function visit(t, { url = site.url, before, ...options } = {}) {
  const context = await browser.newContext(options);
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (fault) => faults.push(String(fault.error())));
  context.on("console", (line) => {
    // The page asks whether its site is a server of rooms, and this one is not.
    if (line.type() === "error" && !line.location().url.endsWith("/api")) faults.push(line.text());
  });
  context.on("request", (request) => request.url().includes(new URL(url).origin) || faults.push(request.url()));
  t.after(() => context.close().then(() => assert.deepEqual(faults, [])));
  context.setDefaultTimeout(30_000);
  if (before) await context.addInitScript(before);
  const page = await context.newPage();
  await page.goto(url);
  await ready(page);
  return page;
}

/** @param {Page} page */
async function ready(page) {
  await page.locator("canvas:focus").waitFor();
  return hear(page, /./);
}

/**
 * Goes round the columns until the game ends, and returns the result.
 * @param {Page} page
 * @param {(column: number) => Promise<unknown>} drop
 */
async function playToTheEnd(page, drop) {
  let news = await hear(page, /Your turn/);
  for (let turn = 0; news.includes("Your turn"); turn++) news = await move(page, () => drop(turn % 6));
  return news;
}

/**
 * The saved game, as Ctrl+S downloads it.
 * @param {Page} page
 */
async function save(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
  return readFile(await download.path(), "utf8");
}

/** @param {Page} page */
async function moves(page) {
  return /moves: "(.*)"/.exec(await save(page))?.[1] ?? "";
}

test("a whole game and a rematch by keys, both of which Expert wins", async (t) => {
  const page = await visit(t);
  await upload(page, "expert.ron", "(seats: [(), (control: Expert)])");
  await page.waitForURL(/#./);
  for (let game = 0; game < 2; game++) {
    assert.match(await playToTheEnd(page, (column) => page.keyboard.press(`${column + 1}`)), /Blue wins/);
    await page.keyboard.press("r");
  }
});

test("a game by touch on a phone, drawn with all its pixels", async (t) => {
  const page = await visit(t, PHONE);
  await page.locator(`canvas[width="${3 * 390}"]`).waitFor();
  const first = await move(page, () => page.touchscreen.tap(345, 300));
  assert.match(first, /played column/);
  assert.match(await moves(page), /^6 \d$/);
  assert.match(await playToTheEnd(page, (column) => page.touchscreen.tap(45 + 60 * column, 300)), /wins?[.!]|draw/i);
});

test("a reload keeps the game and its seats", async (t) => {
  const page = await visit(t);
  for (const key of "34") await move(page, () => page.keyboard.press(key));
  const before = await save(page);
  await page.reload();
  assert.match(await ready(page), /Your turn/);
  assert.equal(await save(page), before);
  await move(page, () => page.keyboard.press("1"));
  assert.equal((await moves(page)).split(" ").length, 6);
});

test("a reload keeps what was taken back, and the editor's position", async (t) => {
  const page = await visit(t);
  await move(page, () => page.keyboard.press("3"));
  const played = await moves(page);
  await page.keyboard.press("u");
  await page.reload();
  await ready(page);
  await move(page, () => page.keyboard.press("y"));
  assert.equal(await moves(page), played);

  await page.keyboard.type("bcx");
  await hear(page, /Set up/);
  await page.reload();
  await ready(page);
  await page.waitForTimeout(200); // The past games are read after the first frame.
  await page.keyboard.press("c");
  await hear(page, /Set up/);
  assert.match(await save(page), /"\.\.#\.\.\."/);
});

test("the store of release 0.2 opens whole", async (t) => {
  const page = await visit(t);
  const store = JSON.parse(await readFile(new URL("../../tests/fixtures/browser_store_v2.json", import.meta.url), "utf8"));
  await page.evaluate((store) => Object.assign(localStorage, store), store);
  const later = await page.context().newPage();
  await later.goto(site.url);
  await ready(later);
  assert.match(await save(later), /Cylinder.*"5\+3".*Ты.*Raider/s);
  await later.keyboard.type("ct");
  await hear(later, /Red played column 5/);
  assert.match(await save(later), /"4 4 5".*149250.*61003/s);
  const preferences = await later.evaluate(() => localStorage.getItem("inarow/preferences.ron"));
  assert.match(preferences ?? "", /Light.*threats: true.*best: 7.*won: 3, drawn: 1.*lost: 2/s);
});

test("a reload keeps a running clock, and one tab doesn't undo another's results", async (t) => {
  const page = await visit(t);
  const other = await page.context().newPage();
  await other.goto(site.url);
  await ready(other);
  await move(other, () => other.keyboard.press("4"));
  await other.keyboard.type("q\n");
  await hear(other, /resigned/);

  await upload(page, "blitz.ron", TWO_PEOPLE.replace("width: 7", `clock: "0.1"`));
  await hear(page, /Left to move/);
  await page.keyboard.type("44t");
  await hear(page, /Right played/);
  await page.reload();
  await hear(page, /Right wins/);
  const preferences = await page.evaluate(() => localStorage.getItem("inarow/preferences.ron"));
  assert.match(preferences ?? "", /threats: true.*lost: 1/s);
});

test("two people play by sending the link back and forth", async (t) => {
  const mine = await visit(t);
  await upload(mine, "people.ron", TWO_PEOPLE);
  await hear(mine, /Left to move/);
  await mine.keyboard.press("Control+i");
  await mine.keyboard.press("Enter");
  await hear(mine, /Play with friends/);
  await mine.keyboard.press("Shift+Tab");
  await mine.keyboard.press("Enter");
  await hear(mine, /Your turn/);
  await mine.keyboard.type("71");
  await hear(mine, /You played column 7.*Send this to Right/);
  await mine.reload();
  await hear(mine, /Send this to Right/);

  const theirs = await visit(t, { url: mine.url() });
  await hear(theirs, /Left played column 7, row 1\. Your turn/);
  await theirs.keyboard.press("2");
  await hear(theirs, /Send this to Left/);

  await mine.goto(theirs.url());
  await hear(mine, /Right played column 2, row 1\. Your turn/);
  assert.equal(await moves(mine), "7 2");
});

test("a damaged link gets a message and a new game", async (t) => {
  const page = await visit(t, { url: `${site.url}#<img src=x>` });
  await hear(page, /That link is damaged.*Your turn/);
  assert.equal(await page.locator("img").count(), 1);
  await move(page, () => page.keyboard.press("3"));
  assert.match(await moves(page), /^3 \d$/);
});

test("the five-player game plays, and survives a reload", async (t) => {
  const page = await visit(t);
  await upload(page, "five.ron", await readFile(new URL("../../configs/five_players_100x100.ron", import.meta.url)));
  await page.waitForFunction(() => document.title.includes("100×100"));
  for (const column of ["50", "51", "49"]) await move(page, () => page.keyboard.type(`${column}\n`));
  await page.reload();
  await ready(page);
  await move(page, () => page.keyboard.type("7\n"));
  const played = (await moves(page)).split(" ");
  assert.deepEqual([played.length, played[0], played[5], played[10], played[15]], [20, "50", "51", "49", "7"]);
});

test("undo stops a thinking computer, and no late reply comes", async (t) => {
  const page = await visit(t);
  await upload(page, "slow.ron", "(width: 12, height: 10, seats: [(), (control: Expert)])");
  await page.waitForFunction(() => document.title.includes("12×10"));
  const [worker] = await Promise.all([page.waitForEvent("worker"), page.keyboard.type("6\n")]);
  await Promise.all([worker.waitForEvent("close"), page.keyboard.press("u")]);
  await move(page, () => page.keyboard.type("2\n"));
  assert.match(await moves(page), /^2 \d+$/);
});

test("in Swap2 the worker offers stones, and chooses a colour", async (t) => {
  const page = await visit(t);
  const rules = "width: 15, height: 15, connect: 5, placement: Free, opening: Swap2";
  await upload(page, "offer.ron", `(${rules}, seats: [(control: Easy), (control: Human)])`);
  await hear(page, /1: Take Black/);
  await page.keyboard.press("3");
  await hear(page, /Place a white stone/);
  await page.keyboard.type("/a1\n/a15\n");
  await hear(page, /The colours are settled/);
});

test("hints, the review and puzzles", async (t) => {
  const page = await visit(t);
  await upload(page, "people.ron", TWO_PEOPLE);
  await hear(page, /Left to move/);
  await page.keyboard.type("12121h");
  await hear(page, /Right to move\..*column 1/i);
  await page.keyboard.type("31v");
  await hear(page, /better/);
  await page.keyboard.press("k");
  await hear(page, /win in 2/i);
});

test("copy and paste, with a name that stays text", async (t) => {
  const name = "<b>&amp;</b>";
  const mine = await visit(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await upload(mine, "people.ron", TWO_PEOPLE.replace("Right", name));
  await hear(mine, /Left to move/);
  await mine.keyboard.press("4");
  await mine.keyboard.press("Control+c");
  await hear(mine, /clipboard/);
  await mine.keyboard.press("r");
  await hear(mine, /Left to move/);
  await mine.keyboard.press("Control+v");
  assert.ok((await hear(mine, /played column 4/)).includes(`${name} to move`));
  assert.ok((await mine.title()).startsWith(name));
});

test("a full or forbidden store is reported, and play goes on", async (t) => {
  const full = await visit(t);
  await full.evaluate(() => {
    for (let size = 1 << 22, key = 0; size > 0; key++) {
      try {
        localStorage.setItem(`${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await move(full, () => full.keyboard.press("3"));
  await hear(full, /storage is full/);

  const before = () =>
    Object.defineProperty(globalThis, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  const forbidden = await visit(t, { before });
  await move(forbidden, () => forbidden.keyboard.press("3"));
  await hear(forbidden, /doesn't let this page store/);
});

test("all games go to another browser in one file, and the page asks to keep them", async (t) => {
  const before = () =>
    Object.assign(navigator.storage ?? {}, { persist: async () => (document.body.dataset.asked = "yes") });
  const [mine, other] = [await visit(t, { before }), await visit(t)];
  await move(mine, () => mine.keyboard.press("3"));
  await mine.locator("body[data-asked]").waitFor();
  const [download] = await Promise.all([mine.waitForEvent("download"), mine.keyboard.press("Control+Shift+s")]);
  await upload(other, "all.ron", await readFile(await download.path()));
  await hear(other, /Added 1 game/);
  const games = () => Object.entries(localStorage).flatMap(([key, value]) => (key.includes("/games/") ? [value] : []));
  assert.deepEqual(await other.evaluate(games), await mine.evaluate(games));
});

test("the browser finds nothing against installing it", async (t) => {
  const page = await visit(t);
  const browser = await page.context().newCDPSession(page);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  assert.match((await browser.send("Page.getAppManifest")).data ?? "", /standalone/);
});

test("a canvas that has lost its pixels gets them back", async (t) => {
  const page = await visit(t);
  await page.waitForTimeout(500);
  const [before, blank, after] = await page.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    const pictures = [canvas.toDataURL()];
    canvas.getContext("2d")?.reset();
    pictures.push(canvas.toDataURL());
    canvas.dispatchEvent(new Event("contextrestored"));
    return [...pictures, canvas.toDataURL()];
  });
  assert.ok(before !== blank && before === after);
});

test("it follows the system's theme", async (t) => {
  const page = await visit(t, { colorScheme: "dark" });
  /** @param {boolean} isLight */
  const cornerIs = (isLight) => {
    const [red] = document.querySelector("canvas")?.getContext("2d")?.getImageData(1, 1, 1, 1).data ?? [];
    return red > 0 && red > 128 === isLight;
  };
  await page.waitForFunction(cornerIs, false);
  await page.emulateMedia({ colorScheme: "light" });
  await page.waitForFunction(cornerIs, true);
});

test("after one visit it works with the server gone, also at an address that the server redirects", async (t) => {
  const own = await serve();
  const page = await visit(t, { url: own.url });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  own.close();
  await page.goto(`${own.url}index.html`);
  await ready(page);
  assert.match(await move(page, () => page.keyboard.press("3")), /Blue played/);
});
