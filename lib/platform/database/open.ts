import { codeOf, ExpectedError, isExpectedError, messageOf } from "../errors";
import { withConnection } from "./connection";
import {
  describeEngine,
  type EngineRecord,
  rememberedEngine,
  rememberEngine,
  requestedEngine,
} from "./engine";
import { attach } from "./private/attach";

export interface OpenDatabase {
  url: string;
  record: EngineRecord;
  /** Resolves with the cause if a private database ends for good while it is held. */
  lost: Promise<string>;
  /** Hears of a private Postgres that has stopped, cannot start, or is back. */
  onNote?: (listener: (note: string) => void) => void;
  /** Lets go of it. The last holder of a private database waits for it to stop. */
  release(): Promise<void>;
}

export async function checkExternal(url: string): Promise<void> {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new ExpectedError("invalid", "DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/NAME.");
  }
  try {
    await withConnection(url, async (client) => {
      const { rows } = await client.query<{ server_encoding: string }>("SHOW server_encoding");
      const encoding = rows[0]?.server_encoding;
      if (encoding !== "UTF8") {
        throw new ExpectedError(
          "invalid",
          `The database at DATABASE_URL is in ${String(encoding)}, not UTF8.`,
        );
      }
    });
  } catch (error) {
    if (isExpectedError(error)) throw error;
    // A host with several addresses fails with an AggregateError, which has a code and no message.
    const cause = messageOf(error) || String(codeOf(error));
    throw new ExpectedError("unavailable", `Cannot reach the database at DATABASE_URL: ${cause}`);
  }
}

/** The database that a data folder belongs with, and never another: that would look like lost work. */
export async function openDatabase(dataFolder: string): Promise<OpenDatabase> {
  const url = process.env.DATABASE_URL;
  const remembered = rememberedEngine(dataFolder);
  if (!url) {
    if (remembered?.engine === "external") {
      throw new ExpectedError(
        "conflict",
        `${dataFolder} belongs with a database at DATABASE_URL, which is not set. ` +
          "Set it, or choose another folder with --data.",
      );
    }
    return attach(dataFolder, requestedEngine());
  }
  if (remembered && remembered.engine !== "external") {
    throw new ExpectedError(
      "conflict",
      `DATABASE_URL is set, but ${dataFolder} keeps its work in ${describeEngine(remembered)}. ` +
        "Unset DATABASE_URL, or choose another folder with --data.",
    );
  }
  await checkExternal(url);
  const record = { engine: "external" } as const;
  if (!remembered) rememberEngine(dataFolder, record);
  return { url, record, lost: new Promise(() => undefined), release: () => Promise.resolve() };
}
