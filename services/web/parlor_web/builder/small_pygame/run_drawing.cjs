// Runs drawing.py on the runtime in the working folder, and writes report.json: the functions that
// pygame asked for while it drew boards, and what came out.
//   node run_drawing.cjs WHEEL REST
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");

// Unless it finds a global `require`, Pyodide imports the npm package `ws`.
globalThis.require = require;

const bytes = (name) => new Uint8Array(readFileSync(name));

async function main(wheel, rest) {
  const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
  const { functionsIn, installPygame } = await import(pathToFileURL("boot.mjs"));
  const pyodide = await loadPyodide({ indexURL: process.cwd() });
  const asked = new Set();
  const find = existsSync(rest) ? functionsIn(() => bytes(rest)) : () => null;
  installPygame(pyodide, bytes(wheel).buffer, (number, imports) => {
    asked.add(number);
    return find(number, imports);
  });
  pyodide.runPython(readFileSync(join(__dirname, "drawing.py"), "utf8"));
  const boards = pyodide.runPython("draw_boards()");
  const called = [...asked];
  writeFileSync("report.json", JSON.stringify([called, boards + pyodide.runPython("draw_text()")]));
}

main(...process.argv.slice(2)).catch((error) => console.error(error.message));
