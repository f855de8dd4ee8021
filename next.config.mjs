// Not TypeScript, for which Next would load its compiler at every start.

/** @type {import("next").NextConfig} */
const config = {
  poweredByHeader: false,
  // Else /_next/image would fetch and decode pictures for anyone.
  images: { unoptimized: true },
  // Bundled, Mediabunny would load once for pages and once for routes, and log an error about it.
  serverExternalPackages: ["pg-boss", "mediabunny"],
  // Else Next guesses the root from any lockfile above the checkout.
  turbopack: { root: import.meta.dirname },
  // `npm test` checks the types; a first start need not wait for that.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    // Else every start loads every route, which holds up the first visitor.
    preloadEntriesOnStart: false,
    // Keeping it costs a first build time, and on a CI machine there is no second.
    turbopackFileSystemCacheForBuild: !process.env.CI,
    // Only the development server reads them.
    turbopackSourceMaps: process.env.NODE_ENV !== "production",
  },
};

export default config;
