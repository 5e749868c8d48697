// The static site's engine, run in Node.js as a worker runs it in a browser.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { gunzipSync } from "node:zlib";
import { site } from "./harness.js";

export const packedEngine = readFileSync(join(site, "engine.wasm.gz"));

/** A function that answers one request at a time, with its status and its bytes. */
export async function startEngine() {
  let settle;
  const postMessage = (data) => "progress" in data || settle(data);
  const scope = { postMessage, onmessage: null, performance, Blob, TextDecoder, TextEncoder, WebAssembly };
  runInNewContext(readFileSync(join(site, "js/backend/worker.js"), "utf8"), scope);
  scope.onmessage({ data: { module: await WebAssembly.compile(gunzipSync(packedEngine)) } });
  return async (address, body) => {
    const { status, bytes, crash } = await new Promise((resolve) => {
      settle = resolve;
      scope.onmessage({ data: { address, body } });
    });
    if (crash) throw new Error(`${address}: ${crash}`);
    return { status, bytes: Buffer.from(new Uint8Array(bytes)) };
  };
}
