// A tab for measuring. Puppeteer's would not do: it watches the network, and so makes the tab keep every response.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CHROMIUM_FLAGS, executablePath } from "./harness.js";

const FLAGS = ["--headless", "--remote-debugging-pipe", ...CHROMIUM_FLAGS];

export async function bareTab(width, height) {
  const profile = mkdtempSync(join(tmpdir(), "worldloom-"));
  const stdio = ["ignore", "ignore", "ignore", "pipe", "pipe"];
  const browser = spawn(executablePath, [...FLAGS, `--user-data-dir=${profile}`], { stdio });
  const messages = new EventEmitter();
  let [unfinished, sent] = ["", 0];
  browser.stdio[4].setEncoding("utf8").on("data", (text) => {
    const parts = (unfinished + text).split("\0");
    unfinished = parts.pop();
    for (const message of parts.map((part) => JSON.parse(part))) messages.emit(message.method ?? message.id, message);
  });

  async function send(method, params, sessionId) {
    browser.stdio[3].write(`${JSON.stringify({ id: ++sent, method, params, sessionId })}\0`);
    const [{ result, error }] = await once(messages, sent);
    if (error || result.exceptionDetails) throw new Error(JSON.stringify(error ?? result.exceptionDetails));
    return result;
  }

  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
  await send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false }, sessionId);
  await send("Page.enable", {}, sessionId);
  return {
    goto: (url) => Promise.all([once(messages, "Page.loadEventFired"), send("Page.navigate", { url }, sessionId)]),
    run: (job, value) =>
      send("Runtime.evaluate", { expression: `(${job})(${JSON.stringify(value)})`, awaitPromise: true }, sessionId),
    processes: async () => (await send("SystemInfo.getProcessInfo")).processInfo,
    async close() {
      await Promise.all([once(browser, "exit"), send("Browser.close")]);
      rmSync(profile, { recursive: true, maxRetries: 5 });
    },
  };
}
