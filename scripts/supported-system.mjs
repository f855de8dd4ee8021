export function requireSupportedSystem() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    throw new Error(`This is Node ${process.versions.node}. Install 20.19 or later from https://nodejs.org.`);
  }
  if (process.platform === "win32") throw new Error("On Windows, run Undertone inside WSL.");
}
