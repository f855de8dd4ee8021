import { z } from "zod";
import { ExpectedError } from "@/lib/platform/errors";
import type { Part } from "./in-parts";
import type { S3Client } from "./s3-client";

/** Some stores want all parts but the last to be of one size. */
export const PART_BYTES = 8 * 1024 * 1024;
const MOST_PARTS = 10_000;
export const CONTENT_TYPE = { "Content-Type": "application/octet-stream" };

const begunSchema = z.object({ InitiateMultipartUploadResult: z.object({ UploadId: z.string() }) });
const completedSchema = z.object({ CompleteMultipartUploadResult: z.object({}) });

/** A large file on its way into a bucket, where nothing of it shows until it is completed. */
export class MultipartUpload {
  private readonly tags: string[] = [];

  private constructor(
    private readonly client: S3Client,
    private readonly key: string,
    private readonly uploadId: string,
  ) {}

  static async begin(client: S3Client, key: string): Promise<MultipartUpload> {
    const begun = await client.xml(
      { method: "POST", key, query: { uploads: "" }, headers: CONTENT_TYPE },
      begunSchema,
    );
    return new MultipartUpload(client, key, begun.InitiateMultipartUploadResult.UploadId);
  }

  async add({ chunks }: Part): Promise<void> {
    const { client, key, uploadId, tags } = this;
    if (tags.length === MOST_PARTS) {
      const most = Math.floor((MOST_PARTS * PART_BYTES) / 1e9);
      throw new ExpectedError("too_large", `A file in ${client.name} can have at most ${most} GB.`);
    }
    const query = { partNumber: String(tags.length + 1), uploadId };
    tags.push((await client.send({ method: "PUT", key, query, body: chunks }))?.etag ?? "");
  }

  async complete(): Promise<void> {
    const { client, key, uploadId, tags } = this;
    const parts = tags.map((tag, at) => `<Part><PartNumber>${at + 1}</PartNumber><ETag>${tag}</ETag></Part>`);
    const body = [Buffer.from(`<CompleteMultipartUpload>${parts.join("")}</CompleteMultipartUpload>`)];
    const headers = { "Content-Type": "application/xml" };
    await client.xml({ method: "POST", key, query: { uploadId }, headers, body }, completedSchema);
  }

  async abort(): Promise<void> {
    await this.client.send({ method: "DELETE", key: this.key, query: { uploadId: this.uploadId } });
  }
}
