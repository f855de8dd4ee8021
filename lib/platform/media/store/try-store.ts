import { randomUUID } from "node:crypto";
import { text } from "node:stream/consumers";
import { ExpectedError } from "@/lib/platform/errors";
import type { MediaStore } from "./store";

/** Does with a small file all that Undertone needs of a store, and fails with the cause where it cannot. */
export async function tryStore(store: MediaStore): Promise<void> {
  const id = randomUUID();
  const key = `trials/${id}`;
  const unfit = (fault: string): Error =>
    new ExpectedError("unavailable", `Cannot use ${store.name}: it ${fault}.`);

  // Some stores would answer a write by making the bucket whose name was mistyped.
  await store.find(key);
  await store.write(key, [Buffer.from(id)]);
  try {
    if ((await text(store.read(key, { start: 3, end: 9 }))) !== id.slice(3, 9)) {
      throw unfit("does not give back the part of a file that is asked for");
    }
    let isListed = false;
    for await (const file of store.list("trials")) isListed ||= file.key === key;
    if (!isListed) throw unfit("does not list a file that has just been written");
  } finally {
    await store.remove(key);
  }
}
