import { installCommand } from "./system-packages.mjs";

/** The one command that installs ffmpeg on this machine. */
export function ffmpegInstallHint(): string {
  return installCommand(["ffmpeg"]);
}

export function postgresInstallHint(): string {
  return installCommand(["postgres"]);
}
