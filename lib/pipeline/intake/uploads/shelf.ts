import type { DataStore, KvStore } from "@tus/server";
import type { VideoSource } from "../video-source";

/** Where the bytes of uploads wait until each is whole. */
export interface Shelf {
  /** What tus writes through. `rows` has each upload's record. */
  open(rows: KvStore, keptForMs: number): Promise<DataStore>;
  /** How many bytes have arrived, from the first on. */
  offsetOf(id: string): Promise<number>;
  /** Of a finished upload. */
  sourceOf(upload: { id: string; fileName: string; bytes: number }): VideoSource;
  remove(id: string): Promise<void>;
}
