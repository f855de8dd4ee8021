#!/usr/bin/env node
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { requireSupportedSystem } from "../scripts/supported-system.mjs";

const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
process.env.UNDERTONE_PROGRAM = root;

/** A checkout builds what it lacks. An installed package came built. */
async function getReady() {
  requireSupportedSystem();
  if (fs.existsSync(path.join(root, "cli", "main.ts"))) {
    const { prepare } = await import("../scripts/prepare.mjs");
    const [command, ...args] = process.argv.slice(2);
    const needsSite = command === "serve" && !args.some((arg) => ["--dev", "--help", "-h"].includes(arg));
    await (needsSite ? prepare("cli", "site") : prepare("cli"));
  } else if (!fs.existsSync(path.join(root, "dist", "main.js"))) {
    throw new Error("This copy was never built. Pack or install it again, without --ignore-scripts.");
  }
}

try {
  await getReady();
} catch (error) {
  console.error(`undertone: ${error instanceof Error ? error.message : String(error)}`);
  process.exit(1);
}
await import(pathToFileURL(path.join(root, "dist", "main.js")).href);
