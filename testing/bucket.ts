import { randomUUID } from "node:crypto";
import { beforeEach, inject, vi } from "vitest";
import { HOW_TO_GET_SEAWEED } from "@/scripts/seaweed.mjs";

/** Sets UNDERTONE_S3_ variables, named without that beginning. */
export function setS3(values: Record<string, string | undefined>): void {
  for (const [name, value] of Object.entries(values)) vi.stubEnv(`UNDERTONE_S3_${name}`, value);
}

/** Each test of the file has its media under a prefix of its own in the real S3 server, or is skipped without one. */
export function useBucket(): void {
  beforeEach(({ skip }) => {
    const seaweed = inject("seaweed");
    if (!seaweed) return skip(HOW_TO_GET_SEAWEED);
    setS3({
      ENDPOINT: seaweed.endpoint,
      BUCKET: seaweed.bucket,
      PREFIX: `tests/${randomUUID()}`,
      ACCESS_KEY_ID: seaweed.credentials.accessKeyId,
      SECRET_ACCESS_KEY: seaweed.credentials.secretAccessKey,
    });
  });
}
