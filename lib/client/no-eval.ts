// Zod tries whether it may compile its schemas, and the content security policy reports the attempt.
// Set through its global, so that a page that has no schema does not load it.
Object.assign(((globalThis as { __zod_globalConfig?: object }).__zod_globalConfig ??= {}), { jitless: true });

export {};
