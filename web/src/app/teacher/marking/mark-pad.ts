import { Component, ElementRef, computed, input, output, signal, viewChild } from '@angular/core';

import { COMMON } from '../../language/common';
import { words } from '../../language/language';
import { readMark } from '../../language/numbers';
import { FillPipe, NumberPipe } from '../../language/text';
import { LARGEST_KEYED_MAXIMUM, LAYOUT_NAMES, chooseLayout, labelOf, layout } from './keyboard';

const T = words({
  other: ['نقطة أخرى', 'Autre note', 'Another mark'],
  give: ['امنح', 'Donner', 'Give'],
  layout: ['لوحة المفاتيح', 'Clavier', 'Keyboard'],
  Enter: ['اقبل الاقتراح', 'Accepter la proposition', 'Accept the suggestion'],
  '↓ ↑': ['التالي والسابق', 'Suivant, précédent', 'Next, previous'],
  Backspace: ['تراجع', 'Annuler', 'Undo'],
  'PgDn PgUp': ['سؤال آخر', 'Autre question', 'Another question'],
});

/** The marks as buttons, laid out as their keys are: a column for each whole point, and its quarters below. */
@Component({
  selector: 'nq-mark-pad',
  imports: [FillPipe, NumberPipe],
  host: { class: 'grid grid-cols-1 content-start gap-3' },
  template: `
    <div class="flex gap-1.5 overflow-x-auto p-1 empty:hidden" dir="ltr">
      @for (column of columns(); track $index) {
        <div class="grid flex-1 content-start gap-1.5">
          @for (mark of column; track mark) {
            <button
              class="btn min-h-9 justify-between gap-1 px-2"
              [class.btn-main]="mark === score()"
              [attr.aria-keyshortcuts]="labelOf(mark, layout())"
              (click)="marked.emit(mark)"
            >
              {{ mark | num }}<kbd aria-hidden="true">{{ labelOf(mark, layout()) }}</kbd>
            </button>
          }
        </div>
      }
    </div>
    <form class="flex items-end gap-2" (submit)="$event.preventDefault(); enter(box)">
      <label class="label flex-1"
        >{{ columns().length ? t.other : c.mark
        }}<input
          #box
          class="field py-1.5 text-center"
          dir="ltr"
          inputmode="decimal"
          autocomplete="off"
          [attr.aria-invalid]="isWrong()"
          (input)="isWrong.set(false)"
      /></label>
      <button class="btn">{{ t.give }}</button>
    </form>
    @if (isWrong()) {
      <p role="alert" class="banner bad">{{ c.badMark | fill: max() }}</p>
    }
    <dl class="note grid grid-cols-[auto_1fr] items-center gap-x-3 gap-y-1 text-xs">
      @for (key of keys; track key) {
        <dt>
          <kbd dir="ltr">{{ key }}</kbd>
        </dt>
        <dd>{{ t[key] }}</dd>
      }
    </dl>
    <label class="note row text-xs">
      {{ t.layout }}
      <select #choice class="min-h-6" (change)="chooseLayout(layouts[choice.selectedIndex]); choice.blur()">
        @for (name of layouts; track name) {
          <option [selected]="name === layout()">{{ name }}</option>
        }
      </select>
    </label>
  `,
})
export class MarkPad {
  readonly max = input.required<number>();
  readonly score = input.required<number | null>();
  readonly marked = output<number>();
  private readonly box = viewChild.required<ElementRef<HTMLInputElement>>('box');
  protected readonly c = COMMON;
  protected readonly t = T;
  protected readonly keys = ['Enter', '↓ ↑', 'Backspace', 'PgDn PgUp'] as const;
  protected readonly layout = layout;
  protected readonly layouts = LAYOUT_NAMES;
  protected readonly labelOf = labelOf;
  protected readonly chooseLayout = chooseLayout;
  protected readonly isWrong = signal(false);
  protected readonly columns = computed(() => {
    const length = this.max() > LARGEST_KEYED_MAXIMUM ? 0 : Math.floor(this.max()) + 1;
    return Array.from({ length }, (_, whole) =>
      [0, 0.25, 0.5, 0.75].map((part) => whole + part).filter((mark) => mark <= this.max()),
    );
  });

  /** A key's mark is given at once, or starts the typing of a larger one. */
  press(mark: number): void {
    if (this.max() <= LARGEST_KEYED_MAXIMUM) {
      if (mark <= this.max()) this.marked.emit(mark);
    } else {
      this.box().nativeElement.value = String(mark);
      this.box().nativeElement.focus();
    }
  }

  protected enter(box: HTMLInputElement): void {
    const mark = readMark(box.value, this.max());
    this.isWrong.set(mark === null);
    if (mark === null) return;
    box.value = '';
    this.marked.emit(mark);
  }
}
