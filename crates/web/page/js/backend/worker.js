// One worker of the static site. Its first message is the compiled engine, and each later one a request.
// `crates/site` describes the functions that it calls.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(len: number) => number} reserve
 * @property {(addressLen: number, salt: number) => number} answer
 * @property {() => number} answer_start
 * @property {() => number} answer_len
 */

/** @type {Exports} */
let engine;
/** @type {Promise<void>} */
let started;
let panic = "";
let toldProgress = 0;

/** @type {(start: number, len: number) => Uint8Array<ArrayBuffer>} The numbers come with a sign. */
const bytesAt = (start, len) => new Uint8Array(engine.memory.buffer, start >>> 0, len >>> 0);

const imports = {
  now: () => performance.timeOrigin + performance.now(),
  /** @param {number} share */
  progress(share) {
    if (Math.abs(share - toldProgress) >= 0.005) postMessage({ progress: (toldProgress = share) });
  },
  /** @type {(start: number, len: number) => unknown} */
  panicked: (start, len) => (panic = new TextDecoder().decode(bytesAt(start, len))),
};

/** @param {string} name */
const refuse = (name) => () => {
  throw new Error(`the page does not supply ${name}`);
};

/** @param {WebAssembly.Module} module */
async function start(module) {
  // A library links to wasm-bindgen for random numbers that the engine never asks for.
  const unused = new Proxy({}, { get: (_, name) => refuse(String(name)) });
  const modules = new Proxy({}, { get: (_, name) => (name === "worldloom" ? imports : unused) });
  engine = /** @type {Exports} */ ((await WebAssembly.instantiate(module, modules)).exports);
}

/** @param {{ address: string, body?: string | Blob }} request */
async function answer({ address, body }) {
  const head = new TextEncoder().encode(address);
  const rest = new Uint8Array(body === undefined ? [] : await new Blob([body]).arrayBuffer());
  await started;
  const request = bytesAt(engine.reserve(head.length + rest.length), head.length + rest.length);
  request.set(head);
  request.set(rest, head.length);
  const status = engine.answer(head.length, Math.random() * 2 ** 32);
  const bytes = bytesAt(engine.answer_start(), engine.answer_len()).slice().buffer;
  postMessage({ status, bytes }, { transfer: [bytes] });
}

onmessage = ({ data }) => {
  if (data.module) started = start(data.module);
  else answer(data).catch((error) => postMessage({ crash: panic || String(error) }));
};
