// npm's `prepare`, which runs before `npm pack` and before an install from git.
import path from "node:path";
import { prepare } from "./prepare.mjs";
import { fail, ROOT } from "./run.mjs";

// It also runs after a plain `npm install` in a checkout, which builds itself when it is first used.
const startedHere = !path.relative(ROOT, process.env.INIT_CWD ?? ROOT).startsWith("..");
const isPacking = ["pack", "publish"].includes(process.env.npm_command ?? "");

if (isPacking || !startedHere) await prepare("cli", "site").catch(fail);
