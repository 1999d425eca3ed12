import { Component, ElementRef, afterNextRender, input, output, viewChild } from '@angular/core';

import { COMMON } from '../language/common';
import { Task } from '../server/work';
import { Problem } from './problem';

let count = 0;

/** A modal form, open for as long as it is on the page. It closes once its action succeeds. */
@Component({
  selector: 'nq-dialog',
  imports: [Problem],
  host: { class: 'contents' },
  template: `
    <dialog
      #box
      [attr.aria-labelledby]="id"
      (close)="closed.emit()"
      class="m-auto w-[calc(100%-2rem)] rounded-2xl p-6 text-ink shadow-xl backdrop:bg-ink/50"
      [class]="isWide() ? 'max-w-3xl' : 'max-w-lg'"
    >
      <form class="grid grid-cols-1 gap-4" (submit)="submit($event)">
        <h2 [id]="id">{{ heading() }}</h2>
        <ng-content />
        <nq-problem [of]="task" />
        <div class="row justify-end">
          <button type="button" class="btn" (click)="box.close()">{{ action() ? c.cancel : c.close }}</button>
          @if (action()) {
            <button class="btn btn-main" [disabled]="task.isBusy() || isBlocked()">{{ confirm() ?? c.save }}</button>
          }
        </div>
      </form>
    </dialog>
  `,
})
export class Dialog {
  readonly heading = input.required<string>();
  readonly confirm = input<string>();
  readonly action = input<() => Promise<unknown>>();
  readonly isWide = input(false);
  readonly isBlocked = input(false);
  readonly closed = output();
  protected readonly c = COMMON;
  protected readonly id = `dialog-${++count}`;
  protected readonly task = new Task();
  private readonly box = viewChild.required<ElementRef<HTMLDialogElement>>('box');

  constructor() {
    afterNextRender(() => this.box().nativeElement.showModal());
  }

  protected async submit(event: Event): Promise<void> {
    event.preventDefault();
    event.stopPropagation();
    const [action, box] = [this.action(), this.box().nativeElement];
    if (action && (await this.task.run(action))) box.close();
  }
}
