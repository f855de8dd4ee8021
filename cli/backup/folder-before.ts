import fs from "node:fs";
import path from "node:path";
import { connectToKeeper, openRunFolder } from "@/lib/platform/database/private/run-folder";
import { codeOf } from "@/lib/platform/errors";
import { writePrivateFile } from "@/lib/platform/private-file";
import { asFolderFault } from "../data-folder";

/** Whether a server or a command has the folder's private database. */
export async function isHeld(folder: string): Promise<boolean> {
  if (!fs.existsSync(path.join(folder, "run"))) return false;
  const run = openRunFolder(folder);
  const keeper = await connectToKeeper(run).finally(() => run.close());
  keeper?.destroy();
  return keeper !== undefined;
}

function namesIn(folder: string): string[] | undefined {
  try {
    return fs.readdirSync(folder);
  } catch (error) {
    // Not for any error: what could not be listed would later pass for ours to remove.
    if (codeOf(error) === "ENOENT") return undefined;
    throw asFolderFault(folder, error);
  }
}

/** A data folder as it was before a restore opened it. */
export class FolderBefore {
  private readonly names: string[] | undefined;
  private readonly secretFile: string;
  private readonly secret: string | undefined;

  constructor(private readonly folder: string) {
    this.names = namesIn(folder);
    this.secretFile = path.join(folder, "secret");
    if (this.names?.includes("secret")) this.secret = fs.readFileSync(this.secretFile, "utf8");
  }

  /** The folder's own is kept beside it, in case another database was used with it. */
  replaceSecret(secret: string): void {
    if (this.secret !== undefined && this.secret.trim() !== secret) {
      writePrivateFile(`${this.secretFile}.before-restore`, this.secret);
    }
    writePrivateFile(this.secretFile, `${secret}\n`);
  }

  /** Removes what has been added, unless someone has begun to use it. */
  async putBack(): Promise<void> {
    const { folder, names, secret } = this;
    if (secret !== undefined) writePrivateFile(this.secretFile, secret);
    if (await isHeld(folder)) return;
    for (const name of fs.readdirSync(folder)) {
      if (!names?.includes(name)) fs.rmSync(path.join(folder, name), { recursive: true, force: true });
    }
    if (!names) fs.rmdirSync(folder);
  }
}
