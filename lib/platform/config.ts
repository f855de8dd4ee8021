import path from "node:path";
import { type ImportLimits, USUAL_LIMITS } from "@/lib/formats/limits";
import { ExpectedError } from "./errors";

/** The launcher settles these and passes them to every process through its environment. */
function required(name: string): string {
  const value = process.env[name];
  if (!value) {
    throw new ExpectedError("unavailable", `${name} is not set. Start Undertone with \`npm start\`.`);
  }
  return value;
}

function limit(name: string, usual: number): number {
  const text = process.env[name]?.trim();
  if (!text) return usual;
  const value = Number(text);
  if (Number.isFinite(value) && value > 0) return value;
  throw new ExpectedError("unavailable", `${name} is "${text}". Give a number above zero, such as ${usual}.`);
}

export const config = {
  /** Where the program's own files are: migrations, samples, the built site. */
  get programFolder(): string {
    return process.env.UNDERTONE_PROGRAM ?? process.cwd();
  },
  get dataFolder(): string {
    return required("UNDERTONE_DATA");
  },
  get mediaFolder(): string {
    return path.join(this.dataFolder, "media");
  },
  /** Copies of videos from a bucket, for ffmpeg. */
  get cacheFolder(): string {
    return path.join(this.dataFolder, "cache");
  },
  get cacheBytes(): number {
    return limit("UNDERTONE_CACHE_GB", 5) * 1e9;
  },
  get databaseUrl(): string {
    return required("DATABASE_URL");
  },
  /** PGlite serves one transaction at a time and does not fsync. */
  get onPglite(): boolean {
    return process.env.UNDERTONE_ENGINE === "pglite";
  },
  /** Signs sessions and encrypts model keys. */
  get secret(): string {
    return required("UNDERTONE_SECRET");
  },
  /** How many proxies stand before the site, whose word on a sender's address is believed. */
  get proxies(): number {
    const text = process.env.UNDERTONE_PROXIES?.trim() || "0";
    if (/^\d$/.test(text)) return Number(text);
    throw new ExpectedError("unavailable", `UNDERTONE_PROXIES is "${text}". Give a count, such as 1.`);
  },
  /** For each account. */
  get requestsAMinute(): number {
    return limit("UNDERTONE_MAX_REQUESTS_A_MINUTE", 30_000);
  },
  get limits(): ImportLimits {
    return {
      videoGigabytes: limit("UNDERTONE_MAX_VIDEO_GB", USUAL_LIMITS.videoGigabytes),
      videoHours: limit("UNDERTONE_MAX_VIDEO_HOURS", USUAL_LIMITS.videoHours),
      subtitleMegabytes: limit("UNDERTONE_MAX_SUBTITLES_MB", USUAL_LIMITS.subtitleMegabytes),
      tableMegabytes: limit("UNDERTONE_MAX_TABLE_MB", USUAL_LIMITS.tableMegabytes),
      fieldCharacters: limit("UNDERTONE_MAX_FIELD_CHARACTERS", USUAL_LIMITS.fieldCharacters),
    };
  },
};
