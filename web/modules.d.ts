declare module "*.css";

/** Made by build/catalogues.js from the files in i18n/locales. */
declare module "languages" {
  export const languages: {
    code: string;
    switchLabel: string;
    load(): Promise<{ default: Record<string, (values?: object) => string> }>;
  }[];
}
