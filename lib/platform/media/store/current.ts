import { config } from "@/lib/platform/config";
import { FolderStore } from "./folder";
import { S3Store } from "./s3";
import { s3Settings } from "./s3-settings";
import type { MediaStore } from "./store";

export function usesBucket(): boolean {
  return s3Settings() !== undefined;
}

/** The bucket that the environment names, or else the data folder. */
export function mediaStore(): MediaStore {
  const settings = s3Settings();
  return settings ? new S3Store(settings) : new FolderStore(config.mediaFolder);
}
