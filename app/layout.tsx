import type { Metadata } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { QueryProvider } from "@/components/shell/query-provider";
import { THEME_COOKIE, themeNamed } from "@/components/shell/theme";
import { ThemeProvider } from "@/components/shell/theme-switch";
import "./globals.css";

export const metadata: Metadata = { title: { default: "Undertone", template: "%s · Undertone" } };

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const theme = themeNamed((await cookies()).get(THEME_COOKIE)?.value);
  return (
    <html lang="en" data-theme={theme}>
      <body>
        <ThemeProvider initial={theme}>
          <QueryProvider>{children}</QueryProvider>
        </ThemeProvider>
      </body>
    </html>
  );
}
