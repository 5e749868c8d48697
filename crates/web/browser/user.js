// A person at one tab. SCREENSHOTS names a folder for pictures of what they see.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { hostSite, launch, serve, site } from "./harness.js";

export const LAPTOP = { width: 910, height: 554 };
const PATIENCE = { timeout: Number(process.env.PATIENCE ?? 120) * 1000, polling: 100 };

export const [host, browser] = await Promise.all([site ? hostSite() : serve(), launch()]);
after(() => browser.close().finally(host.stop));

/** A selector for the control with this label. */
export const labelled = (label) => `[aria-label="${label}"]`;

/** Keeps each download where a test can read it, in any browser. */
function catchDownloads() {
  const make = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    if (blob.type !== "text/javascript") window.downloaded = blob;
    return make(blob);
  };
  const click = HTMLAnchorElement.prototype.click;
  HTMLAnchorElement.prototype.click = function () {
    if (!this.download) click.call(this);
  };
}

class User {
  errors = [];

  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
    // A refusal and a stopped server are shown on the page, and the browser logs them too.
    const isFault = (message) => message.type() === "error" && !message.text().includes("Failed to load resource");
    page.on("console", (message) => isFault(message) && this.errors.push(message.text()));
  }

  async open(search, url = host.url) {
    await this.#leave(() => this.page.goto(url + search, PATIENCE));
  }

  async reload() {
    await this.#leave(() => this.page.reload(PATIENCE));
  }

  /** Firefox may take the old page's last change of address for the end of the navigation. */
  async #leave(navigate) {
    await this.page.evaluate(() => (window.isLeft = true));
    await navigate();
    await this.until(() => !window.isLeft);
    await this.settled();
  }

  async until(condition, ...values) {
    await this.page.waitForFunction(condition, PATIENCE, ...values).catch(async (cause) => {
      const seen = await this.page.evaluate(() => `${location.search}\n${document.body.innerText.slice(-900)}`);
      throw new Error(`waited in vain for ${values.join(" ") || condition}\n${seen}`, { cause });
    });
  }

  /** Waits until the page and its maps have all that they asked for. */
  settled() {
    return this.until(
      () => document.querySelector("main") && !document.querySelector("[aria-busy=true]:not([hidden])"),
    );
  }

  /** Waits until an element's text matches a pattern or holds some words. */
  sees(words, selector = "body") {
    const pattern = words.source ?? words.replace(/[^\w ]/g, "\\$&");
    const matches = (pattern, selector) =>
      [...document.querySelectorAll(selector)].some((it) => new RegExp(pattern).test(it.innerText));
    return this.until(matches, pattern, selector);
  }

  addressHas(name, value) {
    return this.until((name, value) => new URLSearchParams(location.search).get(name) === value, name, value);
  }

  params = () => this.page.evaluate(() => location.search).then((search) => new URLSearchParams(search));
  texts = (selector) => this.page.$$eval(selector, (all) => all.map((it) => it.innerText));
  text = async (selector) => (await this.texts(selector))[0];
  value = (label) => this.page.$eval(labelled(label), (it) => it.value);
  box = (selector) => this.page.$eval(selector, (it) => it.getBoundingClientRect().toJSON());
  focused = () =>
    this.page.evaluate(
      () => document.activeElement.ariaLabel ?? document.activeElement.closest("label, a, button")?.innerText,
    );

  /** Clicks the first element of a selector that has these words. A person holds the button down for a moment. */
  async click(selector, words = "", options = {}) {
    const find = (selector, words) =>
      [...document.querySelectorAll(selector)].find((it) => it.textContent.includes(words));
    await this.until(find, selector, words);
    const element = await this.page.evaluateHandle(find, selector, words);
    // Nobody clicks what is still scrolling past.
    await element.evaluate(async (it) => {
      for (let top; top !== (top = it.getBoundingClientRect().top);) await new Promise((done) => setTimeout(done, 80));
    });
    await element.click(options);
  }

  /** Replaces a field's text, and leaves the focus there. */
  async type(label, text) {
    await this.page.$eval(labelled(label), (it) => (it.focus(), it.select()));
    await this.page.keyboard.type(text);
  }

  async enter(label, text) {
    await this.type(label, text);
    await this.press("Enter");
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Presses Tab until a control has the focus, and gives the number of presses. */
  async tabTo(name) {
    for (let presses = 0; presses < 80; presses++) {
      if ((await this.focused())?.startsWith(name)) return presses;
      await this.press("Tab");
    }
    assert.fail(`Tab does not reach ${name}`);
  }

  choose = (label, value) => this.page.select(labelled(label), value);

  async drop(path) {
    await (await this.page.$("input[type=file]")).uploadFile(path);
  }

  async download() {
    await this.until(() => window.downloaded);
    const read = () =>
      new Promise((resolve) => {
        const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result.split(",")[1]) });
        reader.readAsDataURL(window.downloaded);
        delete window.downloaded;
      });
    return Buffer.from(await this.page.evaluate(read), "base64");
  }

  /** Points at a pixel of the first map. Gives the readout, with the colours of its swatch and of the pixel. */
  async pointAt(column, row) {
    const { left, top } = await this.box(".overlay");
    await this.page.mouse.move(left + column, top + row);
    const read = (column, row) => {
      const [x, z] = document.querySelector(".coordinates").textContent.match(/-?\d+/g).map(Number);
      const pen = document.querySelector(".ground").getContext("2d");
      const [red, green, blue, alpha] = pen.getImageData(column, row, 1, 1).data;
      const biome = document.querySelector(".readout .biome");
      const swatch = biome?.firstChild.style.getPropertyValue("--colour");
      return { x, z, biome: biome?.textContent, swatch, pixel: `rgb(${red} ${green} ${blue})`, alpha };
    };
    return this.page.evaluate(read, column, row);
  }

  /** Clicks the first map, some pixels from its middle, and gives the card once it is whole. */
  async clickMap(right = 0, down = 0) {
    await this.settled();
    const { left, top, width, height } = await this.box(".overlay");
    await this.page.mouse.click(left + (width >> 1) + right, top + (height >> 1) + down);
    await this.settled();
    return this.text(".details");
  }

  /** How many colours the first map has. */
  colours = () =>
    this.page.$eval(".ground", (canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });

  async look(name) {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}

const user = new User(await browser.newPage());
await user.page.evaluateOnNewDocument(catchDownloads);

/** A test that starts at an address, if it has one, and fails on any error in the console. */
export function scene(name, search, play, { screen = LAPTOP, skip = false } = {}) {
  test(name, { skip }, async () => {
    user.errors.length = 0;
    await user.page.setViewport(screen);
    try {
      if (search) await user.open(search);
      await play(user);
    } finally {
      await user.page.evaluate(() => [localStorage, sessionStorage].forEach((it) => it.clear())).catch(() => {});
    }
    assert.deepEqual(user.errors, []);
  });
}
