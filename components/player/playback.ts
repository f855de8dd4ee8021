import { useSyncExternalStore } from "react";
import type Player from "video.js/dist/types/player";
import { Store } from "@/lib/client/store";
import type { Shortcut } from "../ui/shortcuts";

interface Stretch {
  start: number;
  end: number;
}

interface PlaybackState {
  time: number;
  playing: boolean;
  rate: number;
  muted: boolean;
  /** Whether a stretch starts again when it ends. */
  looping: boolean;
  failed: boolean;
}

const SEEK_STEP_SECONDS = 2;

/** The state of the video, outside React, so that playing re-renders only what follows the time. */
export class Playback extends Store<PlaybackState> {
  private player: Player | undefined;
  private stretch: Stretch | undefined;
  private frame = 0;

  constructor() {
    super({ time: 0, playing: false, rate: 1, muted: false, looping: false, failed: false });
  }

  /** Returns the function that lets go of the player. */
  attach(player: Player): () => void {
    this.player = player;
    this.stretch = undefined;
    this.set({ time: 0, playing: false, failed: false });
    player.on(["play", "pause", "timeupdate", "seeking"], () => this.follow());
    player.on("loadedmetadata", () => {
      player.playbackRate(this.state.rate);
      player.muted(this.state.muted);
    });
    player.on("error", () => this.set({ failed: true, playing: false }));
    return () => {
      cancelAnimationFrame(this.frame);
      this.player = undefined;
    };
  }

  toggle(): void {
    if (this.player?.paused()) this.play();
    else this.player?.pause();
  }

  seek(time: number): void {
    this.stretch = undefined;
    this.moveTo(time);
  }

  playStretch(stretch: Stretch): void {
    this.moveTo(stretch.start);
    this.stretch = stretch.end > stretch.start ? stretch : undefined;
    this.play();
  }

  setLooping(looping: boolean): void {
    this.set({ looping });
  }

  setRate(rate: number): void {
    this.player?.playbackRate(rate);
    this.set({ rate });
  }

  setMuted(muted: boolean): void {
    this.player?.muted(muted);
    this.set({ muted });
  }

  reload(): void {
    this.set({ failed: false });
    this.player?.error(null);
    this.player?.load();
  }

  private play(): void {
    // It is refused when a pause or a new clip comes first, which is no failure.
    this.player?.play()?.catch(() => undefined);
  }

  private moveTo(time: number): void {
    const within = Math.max(0, Math.min(time, this.player?.duration() || Infinity));
    this.player?.currentTime(within);
    this.set({ time: within });
  }

  /** Every frame while playing: `timeupdate` alone comes too seldom to stop at the end of a stretch. */
  private follow(): void {
    cancelAnimationFrame(this.frame);
    const { player, stretch } = this;
    if (!player) return;
    const time = player.currentTime() ?? 0;
    this.set({ time, playing: !player.paused() });
    if (stretch && time >= stretch.end) {
      this.stretch = undefined;
      if (this.state.looping) this.playStretch(stretch);
      else player.pause();
    }
    if (!player.paused()) this.frame = requestAnimationFrame(() => this.follow());
  }
}

/** `select` returns a plain value; the component re-renders only when that changes. */
export function usePlayback<T extends string | number | boolean>(
  playback: Playback,
  select: (state: PlaybackState) => T,
): T {
  const read = (): T => select(playback.state);
  return useSyncExternalStore(playback.subscribe, read, read);
}

export function toggleLoop(playback: Playback, anchor: Stretch | undefined): void {
  playback.setLooping(!playback.state.looping);
  if (anchor && playback.state.looping) playback.playStretch(anchor);
}

export function playbackShortcuts(playback: Playback, anchor: Stretch | undefined): Shortcut[] {
  return [
    { keys: ["space"], shown: "Space", does: "Play or pause", hint: "play", run: () => playback.toggle() },
    {
      keys: ["r"],
      shown: "R",
      does: "Play the anchor",
      hint: "play anchor",
      run: () => anchor && playback.playStretch(anchor),
    },
    { keys: ["l"], shown: "L", does: "Loop the anchor", run: () => toggleLoop(playback, anchor) },
    {
      keys: ["arrowleft", "arrowright"],
      shown: "← →",
      does: `Back or on by ${SEEK_STEP_SECONDS} seconds`,
      repeats: true,
      run: (key) => playback.seek(playback.state.time + (key === "arrowleft" ? -1 : 1) * SEEK_STEP_SECONDS),
    },
  ];
}
