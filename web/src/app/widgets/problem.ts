import { Component, input } from '@angular/core';

import { COMMON } from '../language/common';
import { Loaded, Task } from '../server/work';

@Component({
  selector: 'nq-problem',
  host: { class: 'contents' },
  template: `
    @if (of().problem(); as problem) {
      <p role="alert" class="banner bad whitespace-pre-line">{{ problem.text }}</p>
    }
  `,
})
export class Problem {
  readonly of = input.required<Task>();
}

/** Stands in for data that has not come, and says why if it cannot. */
@Component({
  selector: 'nq-waiting',
  host: { class: 'contents' },
  template: `
    @if (for().problem(); as problem) {
      <p role="alert" class="banner bad row my-3 justify-between">
        <span class="flex-1 whitespace-pre-line">{{ problem.text }}</span>
        <button class="btn text-ink" (click)="for().reload()">{{ c.retry }}</button>
      </p>
    } @else if (for().value() === undefined) {
      <p role="status" class="note py-10 text-center">{{ c.loading }}</p>
    }
  `,
})
export class Waiting {
  readonly for = input.required<Pick<Loaded<unknown>, 'problem' | 'reload'> & { value: () => unknown }>();
  protected readonly c = COMMON;
}
