import path from "node:path";
import { ExpectedError } from "./errors";

/** The launcher settles these and passes them to every process through its environment. */
function required(name: string): string {
  const value = process.env[name];
  if (!value) {
    throw new ExpectedError("unavailable", `${name} is not set. Start Undertone with \`npm start\`.`);
  }
  return value;
}

export const config = {
  /** Where the program's own files are: migrations, samples, the built site. */
  get programFolder(): string {
    return process.env.UNDERTONE_PROGRAM ?? process.cwd();
  },
  get dataFolder(): string {
    return required("UNDERTONE_DATA");
  },
  get mediaFolder(): string {
    return path.join(this.dataFolder, "media");
  },
  get databaseUrl(): string {
    return required("DATABASE_URL");
  },
  /** PGlite serves one transaction at a time and does not fsync. */
  get onPglite(): boolean {
    return process.env.UNDERTONE_ENGINE === "pglite";
  },
  /** Signs sessions and encrypts model keys. */
  get secret(): string {
    return required("UNDERTONE_SECRET");
  },
};
