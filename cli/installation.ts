import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { config } from "@/lib/platform/config";

/** False in a package that npm installed, which has no sources. */
export function isCheckout(): boolean {
  return fs.existsSync(path.join(config.programFolder, "cli", "main.ts"));
}

/** npm replaces a package's folder at every upgrade, so nothing is kept in it. */
export function defaultDataFolder(): string {
  if (isCheckout()) return path.join(config.programFolder, "data");
  const chosen = process.env.XDG_DATA_HOME ?? "";
  return path.join(
    path.isAbsolute(chosen) ? chosen : path.join(os.homedir(), ".local", "share"),
    "undertone",
  );
}
