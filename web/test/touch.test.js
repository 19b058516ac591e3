// Every screen on the smallest phone, by touch alone.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { Phone, launch } from "./phone.js";
import { serve } from "./site.js";

/** @import { Spot } from "./phone.js" */
/** @import { TestContext } from "node:test" */

/** @type {Record<string, Spot>} */
const AT = { menu: [290, 30], newGame: [240, 30], start: [262, 30], board: [185, 200], preset: [220, 140], name: [170, 168] };
/** @type {[string, Spot, RegExp][]} Each screen, its tile in the first game's menu, and what it says. */
const SCREENS = [
  ["the new-game screen", [55, 167], /^New game/],
  ["the past games", [190, 167], /^Past games/],
  ["a puzzle", [258, 167], /to win in 2/],
  ["a lesson", [55, 225], /Three in a line/],
  ["the analysis board", [122, 225], /The start\. Best is/],
  ["the editor", [190, 225], /^Set up a position/],
  ["sharing", [258, 225], /^Share/],
  ["the help", [258, 283], /^Take turns/],
];
const START = /^Your turn/;

const site = await serve();
after(site.close);

for (const name of /** @type {const} */ (["chrome", "firefox"])) {
  describe(name, () => {
    /** @type {import("puppeteer-core").Browser} */
    let browser;
    before(async () => (browser = await launch(name)));
    after(() => browser.close());

    /**
     * @param {TestContext} t
     * @param {Spot} [size]
     */
    async function open(t, size) {
      const phone = await Phone.open(browser, site.url, size);
      t.after(() => phone.close());
      return phone;
    }

    test("a slip on the menu leaves the board alive, and only a tap plays", async (t) => {
      const phone = await open(t);
      await phone.tap(AT.menu);
      await phone.tap([55, 97]);
      await phone.swipe([60, 200], [200, 10]);
      await phone.rest();
      await phone.hear(START);
      await phone.tap(AT.board);
      await phone.hear(/^You played column 4, row 1\. Blue played .* Your turn/);
    });

    test("the presets glide on after a swipe that starts on one", async (t) => {
      const phone = await open(t);
      await phone.tap(AT.newGame);
      await phone.hear(/^New game/);
      await phone.rest();
      // Together they drag past three presets, so only a glide reaches the last.
      for (let flicks = 0; flicks < 3; flicks++) {
        await phone.flick(AT.preset, [-140, 8]);
        await phone.rest();
      }
      await phone.tap(AT.preset);
      await phone.tap(AT.start);
      await phone.hear(/Your turn/);
      assert.match(await phone.page.title(), /9×7/);
    });

    test("a name is typed in a real input, and drawn in its own letters", async (t) => {
      const phone = await open(t);
      await phone.tap(AT.newGame);
      for (let swipes = 0; swipes < 2; swipes++) await phone.swipe([60, 520], [0, -400]);
      await phone.rest();
      const pictures = new Set();
      for (const letters of ["אבג", "דהו"]) {
        await phone.tap(AT.name);
        assert.equal(await phone.page.evaluate(() => document.activeElement?.tagName), "INPUT");
        await phone.page.keyboard.type(`${letters}\n`);
        await phone.rest();
        pictures.add(await phone.picture());
      }
      assert.equal(pictures.size, 2, "boxes would look alike");
      await phone.tap(AT.name);
      await phone.back();
      assert.equal(await phone.page.evaluate(() => document.activeElement?.tagName), "CANVAS");
      await phone.hear(/^New game/);
      await phone.tap(AT.start);
      await phone.tap(AT.menu);
      await phone.tap([122, 225]);
      await phone.hear(/דהו.? to move/);
    });

    for (const [screen, tile, words] of name === "chrome" ? SCREENS : SCREENS.slice(0, 1)) {
      test(`${screen} opens once on a double tap, takes no swipe for a press, and closes on Back`, async (t) => {
        const phone = await open(t);
        await phone.doubleTap(AT.menu);
        await phone.hear(/^Menu/);
        await phone.doubleTap(tile);
        const news = await phone.hear(words);
        for (const x of [30, 160, 290]) {
          for (const y of [30, 150, 300, 420, 490, 540]) await phone.swipe([x, y], x === 160 ? [20, 0] : [0, -20]);
        }
        await phone.rest();
        assert.equal(await phone.news(), news);
        await phone.back();
        await phone.hear(START);
        assert.equal(phone.page.url(), site.url);
      });
    }

    test("on its side, a game is played to its end and reviewed, and Back keeps it", async (t) => {
      const phone = await open(t, [568, 320]);
      for (let turn = 0; /Your turn/.test(await phone.hear(/Your turn|win|draw/)); turn++) {
        await phone.tap([35 + 41 * (turn % 6), 100], 900);
      }
      const [result, url] = [await phone.hear(/wins?[.!]|draw/), phone.page.url()];
      await phone.tap([420, 290]);
      await phone.hear(/Move \d+ of|The start|wins?[.!]|draw/);
      assert.equal(await phone.page.evaluate(() => history.state.depth), 1);
      await phone.back();
      assert.deepEqual([await phone.news(), phone.page.url()], [result, url]);
    });
  });
}
