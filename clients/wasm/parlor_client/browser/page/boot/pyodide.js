// Loads Pyodide and links pygame. All use of Pyodide's and Emscripten's private JavaScript is here
// and in memory.js. It needs no document, so that a worker starts as the page does.

import { unpack } from "./zip.js";

const SITE_PACKAGES = "/lib/python3.13/site-packages";

// For each of OpenGL's 274 functions, Emscripten would compile a module. Nothing here calls them.
function withoutGL(imports) {
  const unset = new WebAssembly.Global({ value: "i32", mutable: true });
  const get = (table, name) => (name.startsWith("emscripten_gl") ? unset : table[name]);
  return { ...imports, "GOT.func": new Proxy(imports["GOT.func"], { get }) };
}

// `runtime` has `loadPyodide`, its `lock`, and promises of the compiled `interpreter` and of the
// bytes of its `library`. `hooks.settings` is added to Emscripten's settings, and
// `hooks.beforePython` is called with its module.
//
// Pyodide has no option for being handed its files, so it gets them by the calls that it makes. It
// also swallows some errors and then waits for ever, so those are caught where they happen.
export async function loadInterpreter(runtime, options = {}, hooks = {}) {
  const { fetch, _createPyodideModule } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  const indexURL = new URL("handed-over/", location).href;
  let giveUp;
  const failure = new Promise((_, reject) => (giveUp = reject));

  globalThis.fetch = async (url, ...rest) =>
    String(url).startsWith(indexURL)
      ? { ok: true, arrayBuffer: () => runtime.library }
      : fetch(url, ...rest);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await runtime.interpreter;
    const instance = await WebAssembly.instantiate(module, withoutGL(imports)).catch(giveUp);
    return { module, instance };
  };
  globalThis._createPyodideModule = (settings) => {
    const hook = async (module) => hooks.beforePython?.(module);
    settings.preRun.push((module) => hook(module).catch(giveUp));
    return _createPyodideModule(Object.assign(settings, hooks.settings));
  };
  try {
    const env = { PYGAME_HIDE_SUPPORT_PROMPT: "1" };
    const loading = runtime.loadPyodide({ indexURL, lockFileContents: runtime.lock, env, ...options });
    return await Promise.race([failure, loading]);
  } finally {
    Object.assign(globalThis, { fetch, _createPyodideModule });
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

// The builder's small_pygame leaves stubs in pygame. Each calls the first entry of this table with
// its number, and then the second entry, where `find(number, imports)` has put the real function.
function withRest(module, imports, find) {
  const rest = new WebAssembly.Table({ element: "anyfunc", initial: 2 });
  rest.set(0, module.convertJsFunctionToWasm((number) => rest.set(1, find(number, imports)), "vi"));
  return { ...imports, parlor: { rest } };
}

// A `find` for the second half of pygame, which calls `getBytes` when it is first asked.
export function functionsIn(getBytes) {
  let rest;
  return (number, imports) => {
    rest ??= new WebAssembly.Instance(new WebAssembly.Module(getBytes()), imports).exports;
    return rest[number];
  };
}

export function linkPygame(module, wheel, find) {
  const { Instance } = WebAssembly;
  for (const path of unpack(module.FS, wheel, SITE_PACKAGES)) {
    if (!path.endsWith(".so")) continue;
    // Emscripten has no other way to show the imports that it gives to an extension.
    WebAssembly.Instance = function (compiled, imports) {
      WebAssembly.Instance = Instance;
      return new Instance(compiled, withRest(module, imports, find));
    };
    try {
      const code = module.FS.readFile(path);
      module.preloadedWasm[path] = module.loadWebAssemblyModule(code, { nodelete: true }, path, {});
    } finally {
      WebAssembly.Instance = Instance;
    }
  }
}

export const installPygame = (pyodide, wheel, find) => linkPygame(pyodide._module, wheel, find);
