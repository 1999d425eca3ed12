import { Component, computed, input, linkedSignal, output } from '@angular/core';

import { words } from '../language/language';

const SHADDA = '\u0651';
const MARKS = /[\u064b-\u0652]/g;
const NAMES: Record<string, string> = words({
  '\u064e': ['فتحة', 'fatha', 'fatha'],
  '\u064f': ['ضمة', 'damma', 'damma'],
  '\u0650': ['كسرة', 'kasra', 'kasra'],
  '\u0652': ['سكون', 'soukoun', 'sukun'],
  '\u0651': ['شدة', 'chadda', 'shadda'],
  '\u064b': ['تنوين الفتح', 'tanwin an', 'tanwin an'],
  '\u064c': ['تنوين الضم', 'tanwin oun', 'tanwin un'],
  '\u064d': ['تنوين الكسر', 'tanwin in', 'tanwin in'],
  '': ['بلا حركة', 'sans signe', 'no mark'],
});

export function bare(text: string): string {
  return text.replace(MARKS, '');
}

/** A word's letters, and a row of marks to put on the chosen one. A keyboard's own marks work too. */
@Component({
  selector: 'nq-letter-pad',
  host: { class: 'grid grid-cols-1 gap-2', dir: 'rtl', '(keydown)': 'press($event)' },
  template: `
    <div class="row justify-center gap-1">
      @for (letter of letters(); track $index) {
        <button
          type="button"
          class="btn h-14 w-10 px-0 text-2xl font-normal"
          [class.btn-main]="$index === at()"
          [attr.aria-pressed]="$index === at()"
          (click)="at.set($index)"
        >
          {{ letter }}
        </button>
      }
    </div>
    <div class="mx-auto grid w-full max-w-xl grid-cols-5 gap-1 sm:grid-cols-9">
      @for (mark of marks; track mark) {
        <button type="button" class="btn grid gap-0 px-0 py-1 font-normal" (click)="put(mark)">
          <span class="text-3xl leading-snug" aria-hidden="true">ــ{{ mark }}ــ</span
          ><span class="text-[0.65rem] leading-tight">{{ names[mark] }}</span>
        </button>
      }
    </div>
  `,
})
export class LetterPad {
  readonly word = input.required<string>();
  /** Which word of its text this is. Another one starts at its first letter. */
  readonly place = input.required<number>();
  readonly changed = output<string>();
  readonly finished = output();
  protected readonly names = NAMES;
  protected readonly marks = Object.getOwnPropertyNames(NAMES);
  protected readonly at = linkedSignal({ source: this.place, computation: () => 0 });
  protected readonly letters = computed(() => this.word().match(/.[\p{M}ـ]*/gu) ?? []);

  /** A shadda is switched, and waits for its vowel. Any other mark moves on. */
  protected put(mark: string): void {
    const [letters, at] = [[...this.letters()], this.at()];
    const [vowel, hasShadda] = [letters[at].replace(SHADDA, '').match(MARKS)?.[0] ?? '', letters[at].includes(SHADDA)];
    const isDoubled = mark === SHADDA ? !hasShadda : hasShadda && mark !== '' && mark !== '\u0652';
    letters[at] =
      bare(letters[at]) + (mark === SHADDA ? vowel.replace('\u0652', '') : mark) + (isDoubled ? SHADDA : '');
    this.changed.emit(letters.join(''));
    if (mark === SHADDA) return;
    if (at + 1 < letters.length) this.at.set(at + 1);
    else this.finished.emit();
  }

  protected press(event: KeyboardEvent): void {
    const step = { ArrowLeft: 1, ArrowRight: -1 }[event.key];
    if (step) this.at.update((at) => Math.max(0, Math.min(this.letters().length - 1, at + step)));
    else if (this.marks.includes(event.key)) this.put(event.key);
    else return;
    event.preventDefault();
  }
}
