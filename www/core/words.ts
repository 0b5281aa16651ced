// Translations and error messages. Each feature keeps its table of strings beside its code.

import type { Fault, Lang } from "./engine.ts";

/** A table in every language. The type checker finds a missing translation. */
export const words = <T>(en: T, zh: NoInfer<T>): Record<Lang, T> => ({ en, zh });

/** The language that a tag such as `zh-Hans` asks for. */
export const langOf = (tag: string): Lang => (/^zh\b/i.test(tag) ? "zh" : "en");

/** The tag for a `lang` attribute. */
export const tagOf = (lang: Lang): string => ({ en: "en", zh: "zh-Hans" })[lang];

/** The language that the language button turns to. */
export const nextLang = (lang: Lang): Lang => (({ en: "zh", zh: "en" }) as const)[lang];

/** An error to throw, with its message in every language. */
export const makeFault = (en: string, zh: string): Fault => ({
  line: undefined,
  key: undefined,
  en,
  zh,
  plain: { en, zh },
});

/** An error's message, with its line in the file if it has one. */
export function explain(fault: Fault, lang: Lang): string {
  const where = { en: `Line ${fault.line}: `, zh: `第 ${fault.line} 行：` };
  return (fault.line ? where[lang] : "") + fault[lang];
}

/** An error's message for a viewer. It uses the file's notation only if it points at a line. */
export const explainPlainly = (fault: Fault, lang: Lang): string =>
  fault.line ? explain(fault, lang) : fault.plain[lang];

export const isFault = (error: unknown): error is Fault => "zh" in Object(error);

/** Converts anything thrown to a `Fault`. */
export function faultOf(error: unknown): Fault {
  if (isFault(error)) return error;
  const cause = error instanceof Error ? error.message : String(error);
  return makeFault(cause, cause);
}
