import { computed } from '@angular/core';

import { locale } from './language';

const format = computed(() => new Intl.NumberFormat(locale(), { maximumFractionDigits: 2, useGrouping: false }));

export function showNumber(value: number | null | undefined): string {
  return value === null || value === undefined ? '–' : format().format(value);
}

/** Reads 18.5, 18,5, ١٨٫٥, and 18,5 / 20 where `outOf` is 20. Anything else is NaN. */
export function readNumber(typed: string, outOf?: number): number {
  const plain = typed
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[,،٫]/g, '.')
    .replace(/\p{Cf}/gu, '');
  const [value, ...rest] = plain
    .split('/')
    .map((part) => (/^\s*(\d+\.?\d*|\.\d+)\s*$/.test(part) ? Number(part) : NaN));
  return rest.length === 0 || (rest.length === 1 && rest[0] === outOf) ? value : NaN;
}

/** A mark from 0 to `max`, or null if the text is not one. */
export function readMark(typed: string, max: number): number | null {
  const score = readNumber(typed, max);
  return score <= max ? score : null;
}
