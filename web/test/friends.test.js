// Whole games between a browser at phone size, a real window and the example bot. They need a display.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { FOLDER, PHONE, hear, launch, upload } from "./site.js";

/** @import { Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

const ROOT = join(import.meta.dirname, "../..");
const PROGRAM = process.env.INAROW ?? join(ROOT, "target/debug/inarow");
/** Nobody wins here before the restart. */
const RULES = "players: 3, connect: 5, clock: \"30+0\"";
const RESTART_AFTER = 4;

const browser = await launch();
after(() => browser.close());

/**
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} find
 */
async function waitFor(what, find) {
  for (let tries = 0; tries < 1200; tries++, await sleep(50)) {
    const found = await Promise.resolve().then(find).catch(() => undefined);
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${what}`);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** @param {string[]} words */
function xdotool(...words) {
  return execFileSync("xdotool", words, { encoding: "utf8" }).trim();
}

/** A server, and the programs and browsers round it, all of which end with the test. */
class Party {
  folder = mkdtempSync(join(tmpdir(), "inarow-"));
  /** @type {import("node:child_process").ChildProcess[]} */
  children = [];
  /** @type {import("node:child_process").ChildProcess | undefined} */
  server;
  window = "";
  /** @type {NodeJS.ProcessEnv} */
  env = { ...process.env, XDG_STATE_HOME: this.folder, ICED_BACKEND: "tiny-skia", WAYLAND_DISPLAY: "", no_proxy: "*" };

  /**
   * @param {TestContext} t
   * @param {number} port
   */
  constructor(t, port) {
    this.t = t;
    this.port = port;
    t.after(async () => {
      const running = this.children.filter((child) => child.kill());
      await Promise.all(running.map((child) => once(child, "exit")));
      rmSync(this.folder, { recursive: true });
    });
  }

  /**
   * @param {string} program
   * @param {string[]} words
   */
  run(program, ...words) {
    const child = spawn(program, words, { cwd: this.folder, env: this.env, stdio: ["ignore", "pipe", "inherit"] });
    this.children.push(child);
    return child;
  }

  async startServer() {
    if (this.server?.kill("SIGKILL")) await once(this.server, "exit").then(() => sleep(1000));
    const options = ["--listen", `127.0.0.1:${this.port}`, "--data", "rooms", "--site", FOLDER, "--proxy", "127.0.0.1"];
    const server = (this.server = this.run(PROGRAM, "serve", ...options));
    await once(server.stdout, "data");
  }

  /** Starts nginx with the manual's set-up, in a folder of a site. Returns the address. */
  async startProxy() {
    const port = await freePort();
    const certificate = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out fullchain.pem -subj /CN=test";
    const extensions = "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
    execFileSync("openssl", `${certificate} ${extensions}`.split(" "), { cwd: this.folder, stdio: "ignore" });
    this.env.SSL_CERT_FILE = join(this.folder, "fullchain.pem");
    const site = readFileSync(join(ROOT, "docs/server.md"), "utf8")
      .split(/```(?:nginx)?/)
      .at(-2)
      ?.replace("443", `127.0.0.1:${port}`)
      .replace("7464", `${this.port}`)
      .replace("location /", "location /inarow/")
      .replaceAll("/etc/ssl/inarow", this.folder);
    const spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
    const config = `daemon off; master_process off; pid nginx.pid; events {} http { ${spools.join(" ")} ${site} }`;
    writeFileSync(join(this.folder, "nginx.conf"), config);
    this.run("nginx", "-p", this.folder, "-c", "nginx.conf", "-e", "nginx.log");
    await waitFor("nginx", () => readFileSync(join(this.folder, "nginx.pid")));
    return `https://127.0.0.1:${port}/inarow/`;
  }

  /** @param {string} url */
  async openPhone(url) {
    const context = await browser.newContext({ ...PHONE, ignoreHTTPSErrors: true });
    /** @type {string[]} */
    const faults = [];
    context.on("weberror", (fault) => faults.push(String(fault.error())));
    this.t.after(() => context.close().then(() => assert.deepEqual(faults, [])));
    const page = await context.newPage();
    await page.goto(url);
    await page.locator("canvas:focus").waitFor();
    return page;
  }

  /** @param {string[]} words */
  async openWindow(...words) {
    const { pid } = this.run(PROGRAM, ...words);
    this.window = await waitFor("the window", () => xdotool("search", "--onlyvisible", "--pid", `${pid}`));
    xdotool("windowfocus", "--sync", this.window);
  }

  /** @param {RegExp} pattern */
  async seeTitle(pattern) {
    await waitFor(`the title ${pattern}`, () => pattern.test(xdotool("getwindowname", this.window)));
    // A field gets the keyboard with the next frame.
    await sleep(500);
  }

  /**
   * Seats the bot, and plays to the end with a restart of the server on the way.
   * @param {Page} phone It plays by touch, and the window by keys.
   * @param {string} invitation
   */
  async playOut(phone, invitation) {
    const api = `http://127.0.0.1:${this.port}/api/rooms/${invitation.split("=")[1]}`;
    const read = async () => (await fetch(api)).json();
    await waitFor("two people", async () => !(await read()).seats[1].open);
    const bot = text(this.run("python3", join(ROOT, "examples/bot.py"), invitation).stdout);
    let [state, hasRestarted] = [await read(), false];
    while (state.shares === null) {
      const { revision, seats, to_move: seat } = state;
      if (revision >= RESTART_AFTER && !hasRestarted) {
        hasRestarted = await this.startServer().then(() => true);
        await phone.reload();
      }
      const { moves } = await waitFor("the moves", async () => (await fetch(`${api}/moves`)).json());
      const column = moves[revision % moves.length];
      if (seats[seat - 1].name === "Phone") {
        await hear(phone, /Your turn/);
        await sleep(600);
        assert.match(await phone.title(), /^● Your turn/);
        await phone.touchscreen.tap(45 + 60 * (column - 1), 300);
      } else if (seats[seat - 1].name === "Window") {
        await this.seeTitle(/^● Your turn/);
        xdotool("key", column);
      }
      state = await waitFor("a move", () => read().then((next) => next.revision > revision && next));
    }

    assert.ok(hasRestarted);
    const winner = state.seats[state.shares.indexOf(1)]?.name;
    const result = (/** @type {string} */ own) => new RegExp(winner ? (winner === own ? "You win" : `${winner} wins`) : "draw");
    await hear(phone, result("Phone"));
    await this.seeTitle(result("Window"));
    assert.equal(Number((await bot).split(":")[1]), state.shares[2]);
    const games = join(this.folder, "inarow/games");
    const kept = [
      readdirSync(games).map((name) => readFileSync(join(games, name), "utf8")),
      await phone.evaluate(() => Object.entries(localStorage).flatMap(([key, game]) => (key.includes("/games/") ? [game] : []))),
    ];
    const moves = kept.map((games) => games.map((game) => /moves: "([^"]*)"/.exec(game)?.[1].split(/\s+/).join(" ").trim()));
    assert.deepEqual(moves, [[state.game.moves], [state.game.moves]]);
  }
}

/**
 * @param {Page} phone
 * @param {string} name
 */
async function giveName(phone, name) {
  await hear(phone, /Your name/);
  await phone.keyboard.press("Space");
  await phone.getByRole("textbox").fill(name);
  await phone.keyboard.press("Enter");
  await hear(phone, new RegExp(`Your name: ${name}`));
  await phone.locator("canvas:focus").waitFor();
}

test("a phone invites a window by its QR code, and a bot joins them", async (t) => {
  const party = new Party(t, await freePort());
  await party.startServer();
  const phone = await party.openPhone(`http://127.0.0.1:${party.port}/`);
  await upload(phone, "three.ron", `(${RULES})`);
  await phone.waitForURL(/#./);
  await phone.keyboard.press("Control+i");
  await hear(phone, /New game/);
  await phone.keyboard.press("Enter");
  await giveName(phone, "Phone");
  await phone.keyboard.press("Tab");
  await hear(phone, /address: http/);
  await phone.keyboard.press("Enter");
  await hear(phone, /Invite friends.*browsers/);
  const invitation = await waitFor("a QR code", async () => {
    const input = await phone.screenshot();
    return execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", "-"], { input, encoding: "utf8" }).trim();
  });
  assert.equal(invitation, phone.url());

  await party.openWindow(invitation);
  await party.seeTitle(/Join the game/);
  xdotool("type", "Window");
  xdotool("key", "Return");
  await party.playOut(phone, invitation);
});

test("a window invites a phone and a bot, through nginx and https", async (t) => {
  const party = new Party(t, await freePort());
  await party.startServer();
  const address = await party.startProxy();
  writeFileSync(join(party.folder, "three.ron"), `(${RULES})`);
  await party.openWindow("three.ron");
  xdotool("key", "ctrl+i", "Return");
  await party.seeTitle(/Play with friends/);
  xdotool("type", "Window");
  xdotool("key", "Tab", "sleep", "0.5", "key", "Tab", "sleep", "0.5");
  xdotool("type", address);
  xdotool("key", "Return");
  await party.seeTitle(/Waiting for 2 players/);
  const invitation = /invitation: "(.*?)"/.exec(readFileSync(join(party.folder, "inarow/rooms.ron"), "utf8"))?.[1] ?? "";

  const phone = await party.openPhone(invitation);
  await hear(phone, /Join the game.*with Window/);
  await giveName(phone, "Phone");
  await phone.keyboard.press("Enter");
  await party.playOut(phone, invitation);
});
