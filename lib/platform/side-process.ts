import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { config } from "./config";
import { disconnect } from "./database/client";
import { type ErrorCode, ExpectedError } from "./errors";
import { asExpectedError } from "./faults";

type Outcome<Result> =
  | { result: Result }
  | { refusal: { code: ErrorCode; message: string; details: Record<string, unknown> } }
  | { fault: unknown };

interface Running<Result> {
  child: ChildProcess;
  /** By the number of their errand. Each is given nothing if the process is killed. */
  waiting: Map<number, (outcome?: Outcome<Result>) => void>;
}

/**
 * Does the web server's long work, from the first errand until it has been idle for a while. It is a process and not
 * a thread, so that the server's small heap is not its limit, nor its death the server's.
 */
export class SideProcess<Errand, Result> {
  private running: Running<Result> | undefined;
  private idle: NodeJS.Timeout | undefined;
  private sent = 0;

  /** `script` is a file in dist/ that calls `serveErrands`. */
  constructor(
    private readonly script: string,
    private readonly idleMs: number,
  ) {}

  private start(): Running<Result> {
    const child = spawn(process.execPath, [path.join(config.programFolder, "dist", this.script)], {
      stdio: ["ignore", "ignore", "inherit", "ipc"],
      serialization: "advanced",
    });
    const waiting: Running<Result>["waiting"] = new Map();
    const tellAll = (outcome?: Outcome<Result>): void => waiting.forEach((tell) => tell(outcome));
    child.on("message", ([number, outcome]: [number, Outcome<Result>]) => waiting.get(number)?.(outcome));
    child.on("error", (fault) => tellAll({ fault }));
    child.on("exit", (code) =>
      tellAll(code === null ? undefined : { fault: new Error(`${this.script} ended with code ${code}.`) }),
    );
    return { child, waiting };
  }

  async ask(errand: Errand, ifKilled: () => ExpectedError): Promise<Result> {
    const { child, waiting } = this.running?.child.connected ? this.running : (this.running = this.start());
    const number = this.sent++;
    const outcome = await new Promise<Outcome<Result> | undefined>((resolve) => {
      child.send([number, errand]);
      waiting.set(number, resolve);
    });
    waiting.delete(number);
    clearTimeout(this.idle);
    this.idle = setTimeout(
      () => waiting.size === 0 && child.connected && child.disconnect(),
      this.idleMs,
    ).unref();

    if (!outcome) throw ifKilled();
    if ("result" in outcome) return outcome.result;
    if ("fault" in outcome) throw outcome.fault;
    throw new ExpectedError(outcome.refusal.code, outcome.refusal.message, outcome.refusal.details);
  }
}

async function outcomeOf<Result>(work: () => Promise<Result>): Promise<Outcome<Result>> {
  try {
    return { result: await work() };
  } catch (error) {
    const expected = asExpectedError(error);
    if (!expected) return { fault: error };
    return { refusal: { code: expected.code, message: expected.message, details: expected.details } };
  }
}

/** The life of a side process. It ends when the server lets go of it, since nobody is left to take an answer. */
export async function serveErrands(run: (errand: never) => Promise<unknown>): Promise<never> {
  process.on("message", ([number, errand]: [number, never]) => {
    void outcomeOf(() => run(errand)).then(
      (outcome) => process.connected && process.send?.([number, outcome]),
    );
  });
  if (process.connected) await once(process, "disconnect");
  await disconnect();
  process.exit();
}
