// A built site, served from a subfolder by a server that knows little, and Chromium to visit it.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

export const FOLDER = process.env.SITE ?? join(import.meta.dirname, "../../target/site");
/** @type {BrowserContextOptions} */
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

const PATH = "/some/path/";
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** @param {"chrome" | "firefox"} browser */
export function findProgram(browser) {
  const [variable, ...names] = browser === "chrome" ? ["CHROMIUM", "google-chrome", "chromium"] : ["FIREFOX", "firefox"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? places.find(existsSync);
  if (!found) throw new Error(`${names.at(-1)} is not on the PATH. Install it, or set ${variable} to its path.`);
  return found;
}

export async function serve() {
  const server = createServer(async ({ url = "" }, response) => {
    const file = url.startsWith(PATH) ? url.slice(PATH.length) || "index.html" : "";
    // As many hosts do.
    if (url === `${PATH}index.html`) return void response.writeHead(308, { Location: PATH }).end();
    const bytes = await readFile(join(FOLDER, file)).catch(() => undefined);
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", () => ready(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${port}${PATH}`, close };
}

export function launch() {
  return chromium.launch({ executablePath: findProgram("chrome"), args: ["--disable-gpu"] });
}

/**
 * Waits until the live region says something, and returns that.
 * @param {Page} page
 * @param {RegExp} pattern
 */
export async function hear(page, pattern) {
  const region = page.getByRole("status");
  await region.filter({ hasText: pattern }).waitFor({ state: "attached" }).catch(async () => {
    throw new Error(`expected ${pattern}, but the page says "${await region.textContent()}"`);
  });
  return (await region.textContent()) ?? "";
}

/**
 * Makes a move, and waits for the next turn or the end. Returns what the page then says.
 * @param {Page} page
 * @param {() => Promise<unknown>} input
 */
export async function move(page, input) {
  const before = await page.evaluate(() => location.hash);
  await input();
  await page.waitForFunction(
    (before) => location.hash !== before || /is full/.test(document.getElementById("news")?.textContent ?? ""),
    before,
  );
  return hear(page, /Your turn|wins?[.!]|draw/i);
}

/**
 * Opens a file as a person does.
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} content
 */
export async function upload(page, name, content) {
  const chooser = page.waitForEvent("filechooser");
  // The browser needs a moment before it hands choosers to a test.
  await page.waitForTimeout(200);
  await page.keyboard.press("Control+o");
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}
