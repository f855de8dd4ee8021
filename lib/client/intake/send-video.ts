import { DetailedError, Upload } from "tus-js-client";
import { ApiError, apiUrl } from "../api";
import { isOutage, RETRY_DELAYS_MS } from "./outages";

interface Sending {
  projectId: string;
  file: File;
  fingerprint: string;
  /** An upload of this file that was begun before. */
  earlier?: string;
  signal: AbortSignal;
  onProgress: (share: number) => void;
}

/** Under the 100 MB at which common proxies cut a request off. */
const CHUNK_BYTES = 32 * 1024 * 1024;
/** The server has other bytes than the sender thought, or has the upload locked. Asking again settles both. */
const OUT_OF_STEP = [409, 423];

function statusOf(error: Error): number {
  return (error instanceof DetailedError ? error.originalResponse?.getStatus() : undefined) ?? 0;
}

function apiErrorOf(error: Error): ApiError {
  const status = statusOf(error);
  const body = error instanceof DetailedError ? error.originalResponse?.getBody() : undefined;
  try {
    return new ApiError(status, (JSON.parse(body ?? "") as { detail: string }).detail);
  } catch {
    const cause = status === 0 ? "The server is not answering" : `The server answered with status ${status}`;
    return new ApiError(status, `${cause}, so the upload stopped. What has arrived is kept.`);
  }
}

/** Sends a video by tus, from wherever an earlier try stopped, and gives the finished upload's id. */
export async function sendVideo({
  projectId,
  file,
  fingerprint,
  earlier,
  signal,
  onProgress,
}: Sending): Promise<string> {
  signal.throwIfAborted();
  const endpoint = new URL(apiUrl(`/projects/${projectId}/uploads`), location.href).href;
  const settled = new AbortController();
  return new Promise<string>((resolve, reject) => {
    const upload: Upload = new Upload(file, {
      endpoint,
      uploadUrl: earlier && `${endpoint}/${earlier}`,
      metadata: { filename: file.name, fingerprint },
      chunkSize: CHUNK_BYTES,
      retryDelays: RETRY_DELAYS_MS,
      storeFingerprintForResuming: false,
      // tus would give up at once in a browser that knows it is offline.
      onShouldRetry: (error) => isOutage(statusOf(error)) || OUT_OF_STEP.includes(statusOf(error)),
      onProgress: (sent, total) => onProgress(sent / total),
      onSuccess: () => resolve(upload.url?.split("/").at(-1) ?? ""),
      onError: (error) => reject(apiErrorOf(error)),
    });
    const stop = (): void => void upload.abort().finally(() => reject(new Error("Paused.")));
    signal.addEventListener("abort", stop, { signal: settled.signal });
    upload.start();
  }).finally(() => settled.abort());
}
