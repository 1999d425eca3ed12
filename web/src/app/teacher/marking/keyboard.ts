import { signal } from '@angular/core';

import { language } from '../../language/language';
import { stored } from '../../stored';

/**
 * Marks go by a key's place and not by its letter, so they are the same on every layout. A digit gives whole points,
 * and the three keys below it add a quarter, a half and three quarters. Each row here runs from 0 to 9.
 */
const PLACES = [
  '0 1 2 3 4 5 6 7 8 9',
  'P Q W E R T Y U I O',
  'Semicolon A S D F G H J K L',
  'Slash Z X C V B N M Comma Period',
];

export const LAYOUTS = {
  AZERTY: ['0 1 2 3 4 5 6 7 8 9', 'P A Z E R T Y U I O', 'M Q S D F G H J K L', '! W X C V B N , ; :'],
  QWERTY: ['0 1 2 3 4 5 6 7 8 9', 'P Q W E R T Y U I O', '; A S D F G H J K L', '/ Z X C V B N M , .'],
  العربية: ['0 1 2 3 4 5 6 7 8 9', 'ح ض ص ث ق ف غ ع ه خ', 'ك ش س ي ب ل ا ت ن م', 'ظ ئ ء ؤ ر لا ى ة و ز'],
};
export type Layout = keyof typeof LAYOUTS;
export const LAYOUT_NAMES = Object.keys(LAYOUTS) as Layout[];

/** With two digits, the first alone must not give a mark, so such marks are typed and entered. */
export const LARGEST_KEYED_MAXIMUM = 9.75;

const MARKS = new Map(
  PLACES.flatMap((row, quarters) => row.split(' ').map((place, whole) => [place, whole + quarters / 4] as const)),
);

/** Only for the labels on the screen. */
export const layout = signal<Layout>(
  LAYOUT_NAMES.find((name) => name === stored.get('nuqta.layout')) ?? (language() === 'en' ? 'QWERTY' : 'AZERTY'),
);

export function chooseLayout(name: Layout): void {
  layout.set(name);
  stored.set('nuqta.layout', name);
}

export function labelOf(mark: number, name: Layout): string {
  return LAYOUTS[name][(mark % 1) * 4].split(' ')[Math.floor(mark)];
}

/** The mark that a key stands for. Its letter also tells which layout the teacher has. */
export function markOf(event: KeyboardEvent): number | undefined {
  const mark = MARKS.get(event.code.replace(/^(Key|Digit|Numpad)(?=.$)/, ''));
  if (mark === undefined || (event.code.startsWith('Numpad') && event.key.length > 1)) return undefined;
  const fitting = LAYOUT_NAMES.filter((name) => labelOf(mark, name) === event.key.toUpperCase());
  if (fitting.length && !fitting.includes(layout())) chooseLayout(fitting[0]);
  return mark;
}

/** Ctrl+Z goes by the letter, except on a layout that has no Z. */
export function isUndo(event: KeyboardEvent): boolean {
  const isZ = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === 'z' : event.code === 'KeyZ';
  return event.key === 'Backspace' || ((event.ctrlKey || event.metaKey) && isZ);
}
