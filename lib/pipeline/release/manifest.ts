import { z } from "zod";
import type { PublishedVariant } from "@/lib/protocols/variant/published";

/** Keys and files may be added within a version. Taking one away, or changing its meaning, makes the next. */
export const FORMAT_VERSION = 1;
export const FORMAT = "undertone-release";

export const FILES = {
  manifest: "manifest.json",
  card: "README.md",
  pairs: "qa.jsonl",
  chains: "chains.jsonl",
  annotations: "annotations.jsonl",
  clips: "clips.jsonl",
  statistics: "statistics.json",
} as const;

export const SPLITS = ["train", "validation", "test"] as const;
export type Split = (typeof SPLITS)[number];

export function staysInFolder(path: string): boolean {
  return !/[\\\0]/.test(path) && path.split("/").every((part) => !["", ".", ".."].includes(part));
}

const fileSchema = z.object({
  path: z.string().refine(staysInFolder, "This path leads out of the release."),
  bytes: z.int().min(0),
  sha256: z.string().regex(/^[\da-f]{64}$/, "This is not a SHA-256."),
});

export type ReleaseFile = z.infer<typeof fileSchema>;

/** As much of a manifest as checking its files takes. */
export const listingSchema = z.object({
  format: z.literal(FORMAT, "This is not the manifest of an Undertone release."),
  format_version: z.int().max(FORMAT_VERSION, "This release needs a newer Undertone."),
  name: z.string(),
  files: z.array(fileSchema).min(1),
});

export interface Counts {
  /** Those with a verified chain. */
  clips: number;
  chains: number;
  pairs: number;
}

/** Unfinished when the release was frozen. */
export interface LeftOut {
  pending_pairs: number;
  clips_in_review: number;
  /** With nothing verified, and not in review. */
  unverified_clips: number;
}

export interface ReleaseSummary {
  format: typeof FORMAT;
  format_version: number;
  name: string;
  project: string;
  created_at: string;
  undertone_version: string;
  protocol: { id: string; version: number };
  /** Null where the project has never changed its protocol's fields and labels. */
  variant: PublishedVariant | null;
  answer_language: string;
  licence: string | null;
  has_videos: boolean;
  /** In a study, `clips` counts its items of any kind, and `annotations` its records. */
  counts: Counts & {
    annotations: number;
    annotators: number;
    model_labelled_chains: number;
    model_labelled_annotations?: number;
  };
  /** Of a study: whether it holds what raters said of themselves. */
  has_profiles?: boolean;
  splits: { seed: number; shares: Record<Split, number>; counts: Record<Split, Counts> } | null;
  left_out: LeftOut;
}

export type Manifest = ReleaseSummary & { files: ReleaseFile[] };
