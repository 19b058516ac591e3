// A phone's screen in Chromium or Firefox, and a finger that never lands and lifts on the same spot.
// Puppeteer drives these, as it can move a finger in both, and needs no build of Firefox of its own.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { findProgram } from "./site.js";

/** @import { Browser, Page } from "puppeteer-core" */
/** @typedef {[number, number]} Spot */

/** Longer than a double tap. */
const PAUSE = 550;

/** @param {"chrome" | "firefox"} browser */
export function launch(browser) {
  const args = browser === "chrome" ? ["--no-sandbox", "--disable-gpu"] : [];
  return puppeteer.launch({ browser, executablePath: findProgram(browser), args });
}

export class Phone {
  /** @type {string[]} */
  faults = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.on("pageerror", (fault) => this.faults.push(String(fault)));
  }

  /**
   * @param {Browser} browser
   * @param {string} url
   */
  static async open(browser, url, [width, height] = [320, 568]) {
    const phone = new Phone(await (await browser.createBrowserContext()).newPage());
    await phone.page.setViewport({ width, height, deviceScaleFactor: 2, hasTouch: true });
    await phone.page.goto(url);
    await phone.hear(/./);
    await sleep(PAUSE);
    return phone;
  }

  async close() {
    await this.page.browserContext().close();
    assert.deepEqual(this.faults, []);
  }

  news() {
    return this.page.evaluate(() => document.getElementById("news")?.textContent ?? "");
  }

  /** @param {RegExp} pattern */
  async hear(pattern) {
    for (let tries = 0; tries < 300 && !pattern.test(await this.news()); tries++) await sleep(100);
    const news = await this.news();
    assert.match(news, pattern);
    return news;
  }

  /** What is drawn, to compare with itself. */
  picture() {
    return this.page.evaluate(() => document.querySelector("canvas")?.toDataURL());
  }

  /** @param {Spot[]} spots */
  async touch([first, ...rest]) {
    const finger = await this.page.touchscreen.touchStart(...first);
    for (const spot of rest) await finger.move(...spot);
    await finger.end();
  }

  /** @param {Spot} spot */
  async tap([x, y], pause = PAUSE) {
    await this.touch([[x, y], [x + 1, y], [x + 3, y + 4]]);
    await sleep(pause);
  }

  /** @param {Spot} spot */
  async doubleTap(spot) {
    await this.touch([spot]);
    await this.tap(spot);
  }

  /**
   * @param {Spot} from
   * @param {Spot} by
   */
  swipe([x, y], [right, down]) {
    return this.touch([0, 0.25, 0.5, 0.75, 1].map((part) => [x + part * right, y + part * down]));
  }

  /**
   * A quick swipe. It is made in the page, as its speed would otherwise depend on the machine's load.
   * @param {Spot} from
   * @param {Spot} by
   */
  flick(from, by) {
    const inPage = (/** @type {Spot} */ [x, y], /** @type {Spot} */ [right, down]) => {
      const finger = { pointerType: "touch", pointerId: 99, isPrimary: true, bubbles: true };
      ["down", "move", "move", "up"].forEach((name, step) => {
        const part = Math.min(step / 2, 1);
        const at = { ...finger, clientX: x + part * right, clientY: y + part * down, button: name === "move" ? -1 : 0 };
        const coalescedEvents = [new PointerEvent("pointermove", at)];
        document.elementFromPoint(x, y)?.dispatchEvent(new PointerEvent(`pointer${name}`, { ...at, coalescedEvents }));
      });
    };
    return this.page.evaluate(inPage, from, by);
  }

  /** Waits until nothing moves. */
  async rest() {
    for (let before; before !== (before = await this.picture()); ) await sleep(300);
  }

  async back() {
    await this.page.evaluate(() => history.back());
    await sleep(PAUSE);
  }
}
