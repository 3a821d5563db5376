// Takes a snapshot of a Python's memory, and starts another Python from it.
//
// Pyodide's own snapshots cannot hold pygame, since what memory has of it are addresses: of its data,
// and of its functions in a table. Linked before Python runs, it gets the same ones every time.

import { linkPygame, loadInterpreter } from "./pyodide.js";

const BLOCK = 65536;

function prepare(module, wheel, find) {
  linkPygame(module, wheel, find);
  // Pyodide expects seven objects of JavaScript's in Python. quick_start leaves out the last four.
  const { getExpectedKeys } = module.API;
  module.API.getExpectedKeys = () => getExpectedKeys().slice(0, 3);
}

function blocksInUse({ buffer }) {
  const blocks = [...Array(buffer.byteLength / BLOCK).keys()];
  return blocks.filter((block) => new Int32Array(buffer, block * BLOCK, BLOCK / 4).some(Boolean));
}

// `fill` is given the Python, to import what the snapshot should hold. The result is the `parts` of
// its bytes and their `layout`. Half of the memory is zeros and always was, and is left out.
export async function takeSnapshot(runtime, wheel, fill) {
  let atFirst;
  function beforePython(module) {
    prepare(module, wheel, () => null); // Importing pygame needs only its first half.
    atFirst = blocksInUse(module.HEAPU8);
  }
  const pyodide = await loadInterpreter(runtime, { _makeSnapshot: true }, { beforePython });
  fill(pyodide);
  const { HEAPU8, wasmTable } = pyodide._module;
  const header = pyodide.makeMemorySnapshot().subarray(0, -HEAPU8.length);
  const blocks = [...new Set([...atFirst, ...blocksInUse(HEAPU8)])];
  return {
    parts: [header, ...blocks.map((block) => HEAPU8.subarray(block * BLOCK, (block + 1) * BLOCK))],
    layout: { header: header.length, blocks, size: HEAPU8.length, functions: wasmTable.length },
  };
}

export async function loadFromSnapshot(runtime, wheel, find, { bytes, layout }) {
  function beforePython(module) {
    prepare(module, wheel, find);
    const { restoreSnapshot } = module.API;
    module.API.restoreSnapshot = (header) => {
      if (module.wasmTable.length !== layout.functions) throw new Error("The snapshot does not fit");
      layout.blocks.forEach((block, index) => {
        module.HEAPU8.set(new Uint8Array(bytes, layout.header + index * BLOCK, BLOCK), block * BLOCK);
      });
      return restoreSnapshot(header);
    };
  }
  return loadInterpreter(
    { ...runtime, library: new ArrayBuffer(0) }, // The snapshot has that too.
    { _loadSnapshot: bytes.slice(0, layout.header) },
    { beforePython, settings: { INITIAL_MEMORY: layout.size } },
  );
}
