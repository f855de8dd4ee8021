#!/usr/bin/env node
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { prepare } from "../scripts/prepare.mjs";
import { fail, ROOT } from "../scripts/run.mjs";

process.env.UNDERTONE_PROGRAM = ROOT;

const isCheckout = fs.existsSync(path.join(ROOT, "cli", "main.ts"));
if (isCheckout) {
  const [command, ...args] = process.argv.slice(2);
  const needsSite = command === "serve" && !args.some((arg) => ["--dev", "--help", "-h"].includes(arg));
  await (needsSite ? prepare("cli", "site") : prepare("cli")).catch(fail);
}
await import(pathToFileURL(path.join(ROOT, "dist", "main.js")).href);
