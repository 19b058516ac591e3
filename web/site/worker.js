// A second instance of the program, which thinks so that the page need not.

import init, { work } from "./inarow.js";

/** @param {MessageEvent<{program: WebAssembly.Module, work: string}>} event */
onmessage = async ({ data }) => {
  try {
    await init({ module_or_path: data.program });
    postMessage({ last: work(data.work) });
  } catch (error) {
    reportError(error);
  }
};
