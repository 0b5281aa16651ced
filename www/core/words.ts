// The interface's own words. Each feature keeps its table beside its code.

import type { Fault, Lang } from "./engine.ts";

/** A table in every language. The type checker finds a missing translation. */
export const words = <T>(en: T, zh: NoInfer<T>): Record<Lang, T> => ({ en, zh });

/** The language that a tag such as `zh-Hans` asks for. */
export const langOf = (tag: string): Lang => (/^zh\b/i.test(tag) ? "zh" : "en");

/** The tag for a `lang` attribute. */
export const tagOf = (lang: Lang): string => ({ en: "en", zh: "zh-Hans" })[lang];

/** The language that the language button turns to. */
export const nextLang = (lang: Lang): Lang => (({ en: "zh", zh: "en" }) as const)[lang];

/** A cause to throw, in every language. */
export const makeFault = (en: string, zh: string): Fault => ({
  line: undefined,
  key: undefined,
  en,
  zh,
  plain: { en, zh },
});

/** A cause, with its line in the file if it has one. */
export function explain(fault: Fault, lang: Lang): string {
  const where = { en: `Line ${fault.line}: `, zh: `第 ${fault.line} 行：` };
  return (fault.line ? where[lang] : "") + fault[lang];
}

/** A cause for a viewer. Only one that has a line in a file is told in the file's terms. */
export const explainPlainly = (fault: Fault, lang: Lang): string =>
  fault.line ? explain(fault, lang) : fault.plain[lang];

export const isFault = (error: unknown): error is Fault => "zh" in Object(error);

/** Anything thrown, as a cause in every language. */
export function faultOf(error: unknown): Fault {
  if (isFault(error)) return error;
  const cause = error instanceof Error ? error.message : String(error);
  return makeFault(cause, cause);
}
