import { z } from "zod";
import type { IncomingFile } from "@/lib/pipeline/intake/limits";
import { refusal } from "@/lib/pipeline/intake/report";
import { textSchema } from "@/lib/protocols/text-schema";

export const uploadQuery = z.object({ name: textSchema(1000) });

/** A request's body as a file, streamed. Nothing is read until the pipeline asks for it. */
export function uploadedFile(request: Request, fileName: string): IncomingFile {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    if (request.headers.get("content-type")?.startsWith("multipart/")) {
      throw refusal("invalid", fileName, "Send the file itself as the request's body, not a form.");
    }
    const reader = request.body?.getReader();
    try {
      for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) yield next.value;
    } catch {
      throw refusal("invalid", fileName, "The upload was interrupted. Try again.");
    }
  }
  return { fileName, bytes: chunks(), size: Number(request.headers.get("content-length")) || undefined };
}
