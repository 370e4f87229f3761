// node run_in_pyodide.mjs PYODIDE_FOLDER WHEEL SCRIPT.py
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, wheel, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
const pyodide = await loadPyodide();
await pyodide.loadPackage(["numpy", "jinja2", "pygments", wheel]);
pyodide.runPython(readFileSync(script, "utf-8"));
