// `npm test` loads this into every Node process. Most of them end within seconds, before optimised code has paid
// for its compiling, so V8 is told to optimise only what is very hot. Nothing else about them changes.
import v8 from "node:v8";

v8.setFlagsFromString("--wasm-tiering-budget=500000000");
// Later versions of V8 count in another way, and have a cheaper compiler for warm code.
if (process.versions.node.startsWith("20.")) v8.setFlagsFromString("--interrupt-budget=400000");
