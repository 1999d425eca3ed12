import { Component, computed, input, output, signal } from '@angular/core';

import { LetterPad, bare } from './letter-pad';

/** Where a pupil adds marks to a text, whose letters cannot be changed. */
@Component({
  selector: 'nq-vowel-board',
  imports: [LetterPad],
  host: { class: 'grid grid-cols-1 gap-2' },
  template: `
    <p dir="rtl" class="written text-2xl leading-[2.4]" data-vowelled>
      @for (part of parts(); track $index) {
        @if ($odd) {
          <button
            type="button"
            class="rounded-lg px-1 leading-loose aria-pressed:bg-brand-soft aria-pressed:underline aria-pressed:underline-offset-[0.6em]"
            [attr.aria-pressed]="$index === chosen()"
            [textContent]="part"
            (click)="chosen.set($index)"
          ></button>
        } @else {
          <span [textContent]="part"></span>
        }
      }
    </p>
    @if (!isLocked() && parts()[chosen()]; as word) {
      <nq-letter-pad
        class="sticky bottom-0 rounded-xl bg-paper p-2"
        [word]="word"
        [place]="chosen()"
        (changed)="change($event)"
        (finished)="next()"
      />
    }
  `,
})
export class VowelBoard {
  readonly asked = input.required<string>();
  readonly text = input.required<string>();
  readonly isLocked = input(false);
  readonly typed = output<string>();
  protected readonly chosen = signal(1);
  /** Words are at the odd places. If the teacher changes the text midway, the words that stayed keep their marks. */
  protected readonly parts = computed(() => {
    const [asked, own] = [this.asked(), this.text()].map((text) =>
      text.split(/((?:(?=\p{L})\p{Script=Arabic}[\p{M}ـ]*)+)/u),
    );
    return asked.map((part, at) => (bare(own[at] ?? '') === part ? (own[at] ?? part) : part));
  });

  protected change(word: string): void {
    const text = this.parts()
      .map((part, at) => (at === this.chosen() ? word : part))
      .join('');
    this.typed.emit(text === this.asked() ? '' : text);
  }

  protected next(): void {
    if (this.chosen() + 2 < this.parts().length) this.chosen.update((at) => at + 2);
  }
}
