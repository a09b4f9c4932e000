declare module "*.css";

/** The types of @messageformat/parser name this one, which has none of its own. */
declare module "moo" {
  export type Token = unknown;
}

/** Made by build/catalogues.js from the files in i18n/locales. */
declare module "languages" {
  type Catalogue = Promise<{ default: Record<string, (values?: object) => string> }>;
  export const languages: {
    code: string;
    switchLabel: string;
    load(): Catalogue;
    loadGroup: Record<"verdict" | "admin", () => Catalogue>;
  }[];
}
