import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";

export const ROOT = path.dirname(import.meta.dirname);
/** `npm run check-install` names an installed copy. */
const BIN = process.env.UNDERTONE_TESTED_BIN ?? path.join(ROOT, "bin", "undertone.mjs");

/** The real `undertone serve`, on an empty data folder of its own. */
export class Server {
  readonly home = fs.mkdtempSync(path.join(os.tmpdir(), "undertone-e2e-"));
  readonly data = path.join(this.home, "data");
  url = "";
  /** Everything that it has printed. */
  output = "";
  private child: ChildProcess | undefined;

  constructor(private readonly engine: string) {}

  get pid(): number {
    return this.child!.pid!;
  }

  get setupLink(): string {
    return /http:\S+\/join\/\S+/.exec(this.output)![0];
  }

  /** A later start takes the port of the first, as a user's would. */
  async start(): Promise<void> {
    const port = this.url ? new URL(this.url).port : "0";
    const env = { ...process.env, UNDERTONE_ENGINE: this.engine };
    const child = spawn(process.execPath, [BIN, "serve", "--data", this.data, "--port", port], { env });
    const from = this.output.length;
    const ready = this.url ? /running at (\S+)\n/ : /running at (\S+)\n[^]*\/join\/\S+\n/;
    this.child = child;
    this.url = await new Promise((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) {
        stream.setEncoding("utf8").on("data", (text) => {
          this.output += text;
          const address = ready.exec(this.output.slice(from))?.[1];
          if (address) resolve(address);
        });
      }
      child.once("exit", () => reject(new Error(`The server ended:\n${this.output}`)));
    });
  }

  async stop(signal: NodeJS.Signals = "SIGINT"): Promise<void> {
    const { child } = this;
    this.child = undefined;
    if (child?.kill(signal)) await once(child, "exit");
  }

  async remove(): Promise<void> {
    await this.stop();
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 20 });
  }

  /** Runs a command on this data folder, beside the server. */
  command(...args: string[]): Promise<{ stdout: string; stderr: string }> {
    return promisify(execFile)(process.execPath, [BIN, ...args, "--data", this.data]);
  }
}
