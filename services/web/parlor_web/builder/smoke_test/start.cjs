// Starts the site in the working folder as the page's boot/python.js does, and runs draw.py:
//   node start.cjs SLUG ...
const { readFileSync } = require("node:fs");
const { join, resolve } = require("node:path");
const { pathToFileURL } = require("node:url");

// Unless it finds a global `require`, Pyodide imports the npm package `ws`.
globalThis.require = require;

const bytes = (name) => new Uint8Array(readFileSync(name));

async function main(...slugs) {
  const page = readFileSync("index.html", "utf8");
  const site = JSON.parse(page.match(/id="parlor-site">(.*?)<\/script>/)[1]);
  require(resolve("crypto.js"));
  const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
  const pyodide = await loadPyodide({ indexURL: process.cwd(), lockFileContents: site.lock });
  const { functionsIn, installPygame } = await import(pathToFileURL("boot.mjs"));
  pyodide.mountNodeFS("/parlor", "unpacked/client");

  const client = pyodide.pyimport("quick_start.client");
  client.load(bytes("parlor.apk"), JSON.stringify(site.modules));
  client.provide_by(bytes);
  installPygame(pyodide, bytes(site.modules.pygame).buffer, functionsIn(() => bytes("pygame-rest.wasm")));

  const seed = "00".repeat(32);
  const { publicKey, sign, verify } = parlorCrypto;
  if (!verify(publicKey(seed), "", sign(seed, ""))) throw new Error("its own signature is refused");
  const draw = pyodide.runPython(`${readFileSync(join(__dirname, "draw.py"), "utf8")}\ndraw`);
  for (const slug of slugs) draw(slug);
}

main(...process.argv.slice(2)).then(
  () => console.log("All boards are drawn."),
  (error) => console.error(error.message),
);
