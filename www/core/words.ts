// Translations and error messages. Each feature keeps its table of strings beside its code.

import type { Lang, LocalizedError } from "./engine.ts";

/** A table in every language. The type checker finds a missing translation. */
export const words = <T>(en: T, zh: NoInfer<T>): Record<Lang, T> => ({ en, zh });

/** The language that a tag such as `zh-Hans` asks for. */
export const langOf = (tag: string): Lang => (/^zh\b/i.test(tag) ? "zh" : "en");

/** The tag for a `lang` attribute. */
export const tagOf = (lang: Lang): string => ({ en: "en", zh: "zh-Hans" })[lang];

/** The language that the language button turns to. */
export const nextLang = (lang: Lang): Lang => (({ en: "zh", zh: "en" }) as const)[lang];

/** An error to throw, with its message in every language. */
export const makeError = (en: string, zh: string): LocalizedError => ({
  line: undefined,
  key: undefined,
  en,
  zh,
  plain: { en, zh },
});

/** An error's message, with its line in the file if it has one. */
export function explain(error: LocalizedError, lang: Lang): string {
  const where = { en: `Line ${error.line}: `, zh: `第 ${error.line} 行：` };
  return (error.line ? where[lang] : "") + error[lang];
}

/** An error's message for a viewer. It uses the file's notation only if it points at a line. */
export const explainPlainly = (error: LocalizedError, lang: Lang): string =>
  error.line ? explain(error, lang) : error.plain[lang];

export const isLocalizedError = (error: unknown): error is LocalizedError => "zh" in Object(error);

/** Converts anything thrown to a `LocalizedError`. */
export function toLocalizedError(error: unknown): LocalizedError {
  if (isLocalizedError(error)) return error;
  const cause = error instanceof Error ? error.message : String(error);
  return makeError(cause, cause);
}
