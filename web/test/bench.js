// The download, the time to the first frame, and the longest stall while Expert thinks.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { FOLDER, PHONE, hear, launch, move, serve, upload } from "./site.js";

/** @import { Page } from "playwright-core" */

const VISITS = 5;
const EXPERT = "(control: Expert)";
const GAMES = {
  "6×6": [`(seats: [(), ${EXPERT}])`, "3", "4", "2"],
  "12×10": [`(width: 12, height: 10, seats: [(), ${EXPERT}])`, "6\n", "7\n", "5\n"],
  "100×100, five players": [`(width: 100, height: 100, connect: 5, seats: [()${`, ${EXPERT}`.repeat(4)}])`, "50\n", "51\n"],
};

/** @param {Page} page */
async function firstFrame(page) {
  const isPainted = () =>
    document.querySelector("canvas")?.getContext("2d")?.getImageData(1, 1, 1, 1).data[3] && performance.now();
  return Number(await (await page.waitForFunction(isPainted)).jsonValue());
}

/**
 * The longest gap between the ticks of a fast timer, from the first move to the last reply.
 * @param {Page} page
 * @param {string[]} game
 */
async function longestStall(page, [config, ...moves]) {
  await upload(page, "game.ron", config);
  await page.waitForURL(/#./);
  await hear(page, /Your turn/);
  await page.waitForTimeout(1000);
  const watch = await page.evaluateHandle(() => {
    const seen = { last: performance.now(), longest: 0 };
    setInterval(() => {
      seen.longest = Math.max(seen.longest, performance.now() - seen.last);
      seen.last = performance.now();
    });
    return seen;
  });
  for (const keys of moves) await move(page, () => page.keyboard.type(keys));
  return watch.evaluate((seen) => seen.longest);
}

const files = readdirSync(FOLDER, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name))).length, 0);
console.log(`Download, gzipped: ${(bytes / 1e6).toFixed(2)} MB`);

const [site, browser] = await Promise.all([serve(), launch()]);
for (const [name, screen] of Object.entries({ Desktop: {}, Phone: PHONE })) {
  const visit = async () => {
    const page = await browser.newPage(screen);
    await page.goto(site.url);
    return { page, milliseconds: await firstFrame(page) };
  };
  const times = [];
  while (times.length < VISITS) {
    const { page, milliseconds } = await visit();
    times.push(Math.round(milliseconds));
    await page.close();
  }
  console.log(`${name}, first frame: ${times.sort((a, b) => a - b).join(", ")} ms`);
  for (const [rules, game] of Object.entries(GAMES)) {
    const { page } = await visit();
    console.log(`${name}, longest stall on ${rules}: ${Math.round(await longestStall(page, game))} ms`);
    await page.close();
  }
}
await browser.close();
site.close();
