import type { Cut } from "@/lib/formats/collection/cut";
import type { ClipPreview } from "@/lib/formats/collection/preview";
import { specimenRange } from "@/lib/formats/collection/specimen";
import type { Reading } from "@/lib/formats/collection/track";
import type { ClipReport } from "@/lib/pipeline/intake/clips";
import type { ImportReport } from "@/lib/pipeline/intake/report";
import type { VideoName } from "@/lib/pipeline/intake/uploads/add-clip";
import { api, ApiError, apiUrl, upload } from "../api";

export interface TrackRequest extends Reading {
  clip: string;
  language: string;
  cut?: Cut;
}

type OnProgress = (share: number) => void;

export async function specimenOf(file: File): Promise<string> {
  const { start, end } = specimenRange(file.size);
  return btoa(String.fromCharCode(...new Uint8Array(await file.slice(start, end).arrayBuffer())));
}

export async function postClip(
  projectId: string,
  video: VideoName,
  clip: ClipPreview,
  file: File,
): Promise<ClipReport> {
  const post = (source: VideoName): Promise<ClipReport> =>
    api("POST", `/projects/${projectId}/clips`, {
      body: { id: clip.key, video: source, cut: clip.cut, metadata: clip.metadata },
      patient: true,
    });
  try {
    return await post(video);
  } catch (error) {
    // A try whose answer was lost may have used the upload up.
    if (!("upload" in video && error instanceof ApiError && error.status === 404)) throw error;
    return post({ clip: clip.key, specimen: await specimenOf(file) }).catch(() => Promise.reject(error));
  }
}

export function postTrack(
  projectId: string,
  file: File,
  track: TrackRequest,
  onProgress: OnProgress,
): Promise<ImportReport> {
  const { clip, language, encoding, tiers = [], cut } = track;
  const given = Object.entries({ name: file.name, clip, language, encoding, ...cut }).filter(
    ([, value]) => value !== undefined,
  );
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  for (const tier of tiers) query.append("tier", tier);
  return upload(`/projects/${projectId}/subtitles?${query.toString()}`, {}, file, onProgress);
}

export function postChains(projectId: string, file: File, onProgress: OnProgress): Promise<ImportReport> {
  return upload(`/projects/${projectId}/chains`, { name: file.name }, file, onProgress);
}

/** Where this fails, the upload expires. */
export async function discardUpload(projectId: string, id: string): Promise<void> {
  const request = { method: "DELETE", headers: { "tus-resumable": "1.0.0" } };
  await fetch(apiUrl(`/projects/${projectId}/uploads/${id}`), request).catch(() => undefined);
}
