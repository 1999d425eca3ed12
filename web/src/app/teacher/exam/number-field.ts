import { Directive, ElementRef, effect, inject, model, untracked } from '@angular/core';

import { readNumber } from '../../language/numbers';
import { words } from '../../language/language';

const T = words({
  bad: ['اكتب عددا، مثل 2 أو 1.5', 'Saisissez un nombre, comme 2 ou 1,5', 'Type a number, like 2 or 1.5'],
});

/** A number in any digits, with a dot or a comma. Its form cannot be sent while it holds anything else. */
@Directive({
  selector: 'input[nqNumber]',
  host: { inputmode: 'decimal', dir: 'ltr', required: '', class: 'field text-center', '(input)': 'read()' },
})
export class NumberField {
  readonly nqNumber = model.required<number>();
  private readonly box = inject<ElementRef<HTMLInputElement>>(ElementRef).nativeElement;

  constructor() {
    effect(() => {
      if (readNumber(this.box.value) === this.nqNumber()) return;
      this.box.value = String(this.nqNumber());
      untracked(() => this.read());
    });
  }

  protected read(): void {
    const value = readNumber(this.box.value);
    this.box.setCustomValidity(Number.isNaN(value) ? T.bad : '');
    if (!Number.isNaN(value)) this.nqNumber.set(value);
  }
}
