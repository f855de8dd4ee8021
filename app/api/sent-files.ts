import { z } from "zod";
import type { Collection } from "@/lib/formats/collection/collection";
import { isClutter } from "@/lib/formats/file-names";
import { MAX_SENT_BYTES } from "@/lib/formats/limits";
import { ExpectedError } from "@/lib/platform/errors";
import { parsed, readBytes } from "./request";

const sizesSchema = z.record(z.string(), z.int().min(0));

async function readForm(request: Request): Promise<{ form: FormData; videos: unknown }> {
  const bytes = await readBytes(request, MAX_SENT_BYTES, "The files of one import, videos apart,");
  const headers = { "content-type": request.headers.get("content-type") ?? "" };
  try {
    const form = await new Response(new Uint8Array(bytes), { headers }).formData();
    const videos = form.get("videos");
    return { form, videos: typeof videos === "string" ? JSON.parse(videos) : {} };
  } catch {
    throw new ExpectedError("invalid", "Send the files as multipart/form-data, and `videos` as JSON.");
  }
}

/** The files of a form by their paths, with the videos that it only names. */
export async function readSentFiles(request: Request): Promise<Collection> {
  const { form, videos } = await readForm(request);
  const sent = [...form.values()].filter((part) => typeof part !== "string");
  const files = new Map(sent.map((file) => [file.name, file]));
  const sizes = [
    ...Object.entries(parsed(sizesSchema, videos)),
    ...sent.map(({ name, size }) => [name, size] as const),
  ];
  return {
    sizes: new Map(sizes.filter(([path]) => !isClutter(path))),
    async read(path, firstBytes) {
      const file = files.get(path);
      if (!file) throw new Error("This file was not sent.");
      return new Uint8Array(await file.slice(0, firstBytes).arrayBuffer());
    },
    secondsOf: () => Promise.resolve(undefined),
  };
}
