import { computed, signal } from '@angular/core';

import { stored } from '../stored';

export const LANGUAGES = ['ar', 'fr', 'en'] as const;
export type Language = (typeof LANGUAGES)[number];

export const language = signal<Language>(LANGUAGES.find((code) => code === stored.get('nuqta.language')) ?? 'ar');
export const locale = computed(() => ({ ar: 'ar-u-nu-latn', fr: 'fr', en: 'en-GB' })[language()]);

export function chooseLanguage(code: Language): void {
  language.set(code);
  stored.set('nuqta.language', code);
}

/** Each entry is Arabic, French and English. Reading one gives the present language's, and follows a change. */
export function words<Key extends string>(table: Record<Key, [string, string, string]>): Readonly<Record<Key, string>> {
  const entries = Object.entries<string[]>(table);
  const getters = entries.map(([key, texts]) => [key, { get: () => texts[LANGUAGES.indexOf(language())] }]);
  return Object.defineProperties({} as Record<Key, string>, Object.fromEntries(getters));
}
