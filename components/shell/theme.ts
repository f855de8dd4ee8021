export const THEME_COOKIE = "undertone-theme";

const THEMES = ["system", "light", "dark"] as const;

export type Theme = (typeof THEMES)[number];

export function themeNamed(name: string | undefined): Theme {
  return THEMES.find((theme) => theme === name) ?? "system";
}
