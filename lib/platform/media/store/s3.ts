import { createReadStream } from "node:fs";
import { z } from "zod";
import { ExpectedError } from "@/lib/platform/errors";
import { inParts } from "./in-parts";
import { S3Client } from "./s3-client";
import { CONTENT_TYPE, MultipartUpload, PART_BYTES } from "./s3-multipart";
import type { S3Settings } from "./s3-settings";
import {
  type ByteRange,
  checkedKey,
  type Chunks,
  isKey,
  type MediaStore,
  missingFrom,
  STORE_MARK,
  type StoredFile,
} from "./store";

const MOST_BREAKS_IN_A_ROW = 3;

const listingSchema = z.object({
  ListBucketResult: z.object({
    Contents: z
      .array(z.object({ Key: z.string(), Size: z.coerce.number(), LastModified: z.string() }))
      .default([]),
    IsTruncated: z.string().optional(),
    NextContinuationToken: z.string().optional(),
  }),
});

/** The store in a bucket of any S3-compatible server. */
export class S3Store implements MediaStore {
  readonly name: string;
  private readonly client: S3Client;
  private readonly prefix: string;

  constructor(settings: S3Settings) {
    this.client = new S3Client(settings);
    this.name = this.client.name;
    this.prefix = settings.prefix;
  }

  async *list(folder?: string): AsyncGenerator<StoredFile> {
    const prefix = folder === undefined ? this.prefix : `${this.prefix}${checkedKey(folder)}/`;
    for (let next = {}; ;) {
      const query = { "list-type": "2", prefix, ...next };
      const { ListBucketResult: page } = await this.client.xml({ method: "GET", query }, listingSchema);
      for (const { Key, Size, LastModified } of page.Contents) {
        const key = Key.slice(this.prefix.length);
        if (isKey(key) && key !== STORE_MARK)
          yield { key, bytes: Size, modifiedMs: Date.parse(LastModified) };
      }
      if (page.IsTruncated !== "true" || !page.NextContinuationToken) return;
      // The tokens of SeaweedFS 4.09 lead to the wrong page, so one is used only after a page without files.
      const last = page.Contents.at(-1);
      next = last ? { "start-after": last.Key } : { "continuation-token": page.NextContinuationToken };
    }
  }

  /** By its first byte, because a refusal of HEAD has no body: a missing bucket would pass for a missing file. */
  async find(key: string): Promise<StoredFile | undefined> {
    const reply = await this.client.stream({
      method: "GET",
      key: checkedKey(key),
      headers: { Range: "bytes=0-0" },
      expecting: ["NoSuchKey", "InvalidRange"],
    });
    if ("refusal" in reply && reply.refusal === "NoSuchKey") return undefined;
    // An empty file has no first byte.
    const headers =
      "response" in reply ? reply.response.resume().headers : await this.client.send({ method: "HEAD", key });
    if (!headers || !(headers["content-range"] ?? headers.etag)) throw this.client.foreign();
    const bytes = Number(headers["content-range"]?.split("/")[1] ?? headers["content-length"]);
    return { key, bytes, modifiedMs: Date.parse(headers["last-modified"] ?? "") || 0 };
  }

  /** A connection that breaks, or that was closed while the reader paused, is made again from where it was. */
  async *read(key: string, range?: ByteRange): AsyncGenerator<Buffer> {
    let position = range?.start ?? 0;
    let version: string | undefined;
    for (let breaks = 1; position < (range?.end ?? Infinity); breaks++) {
      const reply = await this.client.stream({
        method: "GET",
        key: checkedKey(key),
        headers: { Range: `bytes=${position}-${range ? range.end - 1 : ""}` },
        expecting: ["NoSuchKey", "InvalidRange"],
      });
      if ("refusal" in reply) {
        if (reply.refusal === "NoSuchKey") throw missingFrom(this);
        return;
      }
      const { response } = reply;
      version ??= response.headers.etag;
      if (response.headers.etag !== version) {
        response.destroy();
        throw new ExpectedError(
          "conflict",
          `A file in ${this.name} changed while it was being read. Try again.`,
        );
      }
      let isWithReader = false;
      try {
        for await (const chunk of response as AsyncIterable<Buffer>) {
          position += chunk.length;
          breaks = 0;
          isWithReader = true;
          yield chunk;
          isWithReader = false;
        }
        return;
      } catch (error) {
        if (isWithReader) throw error;
        if (breaks >= MOST_BREAKS_IN_A_ROW) throw this.client.unreachable(error);
      }
    }
  }

  async write(key: string, chunks: Chunks): Promise<void> {
    checkedKey(key);
    let upload: MultipartUpload | undefined;
    try {
      for await (const part of inParts(chunks, PART_BYTES)) {
        if (!upload && part.bytes < PART_BYTES) {
          await this.client.send({ method: "PUT", key, headers: CONTENT_TYPE, body: part.chunks });
        } else if (part.bytes > 0) {
          upload ??= await MultipartUpload.begin(this.client, key);
          await upload.add(part);
        }
      }
      await upload?.complete();
    } catch (error) {
      await upload?.abort().catch(() => undefined);
      throw error;
    }
  }

  moveIn(key: string, file: string): Promise<void> {
    return this.write(key, createReadStream(file, { highWaterMark: 1024 * 1024 }));
  }

  async remove(key: string): Promise<void> {
    await this.client.send({ method: "DELETE", key: checkedKey(key), expecting: ["NoSuchKey"] });
  }
}
