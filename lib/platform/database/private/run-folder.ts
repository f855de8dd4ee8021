import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { codeOf } from "@/lib/platform/errors";

/** A socket's path may be 103 bytes on macOS, and its name takes up to 15 of them. */
const LONGEST_FOLDER = 85;

export const KEEPER_SOCKET = "keeper.sock";

export function logFileOf(dataFolder: string): string {
  return path.join(dataFolder, "database.log");
}

export interface RunFolder {
  path: string;
  /** The same folder by a path that is short enough for sockets, until `close`. */
  shortPath: string;
  close(): void;
}

/** Where a running database's sockets and address are. PGlite has no password, so it is the owner's alone. */
export function openRunFolder(dataFolder: string): RunFolder {
  const folder = path.join(dataFolder, "run");
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  fs.chmodSync(folder, 0o700);
  if (Buffer.byteLength(folder) <= LONGEST_FOLDER) {
    return { path: folder, shortPath: folder, close: () => undefined };
  }
  const temporary = Buffer.byteLength(os.tmpdir()) <= LONGEST_FOLDER - 25 ? os.tmpdir() : "/tmp";
  const home = fs.mkdtempSync(path.join(temporary, "undertone-"));
  const shortPath = path.join(home, "run");
  fs.symlinkSync(folder, shortPath);
  return { path: folder, shortPath, close: () => fs.rmSync(home, { recursive: true, force: true }) };
}

/** Undefined where no keeper is alive. The kernel answers for one that is merely busy or suspended. */
export function connectToKeeper(run: RunFolder): Promise<net.Socket | undefined> {
  return new Promise((resolve, reject) => {
    const socket = net.connect(path.join(run.shortPath, KEEPER_SOCKET), () => resolve(socket));
    // Once connected, an error is followed by `close`, which is what holders watch.
    socket.on("error", (error) => {
      if (["ENOENT", "ECONNREFUSED", "ENOTSOCK"].includes(codeOf(error) ?? "")) resolve(undefined);
      else reject(error);
    });
  });
}
