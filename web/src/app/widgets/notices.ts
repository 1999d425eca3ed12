import { Component, ErrorHandler, Injectable, inject, signal } from '@angular/core';

import { COMMON } from '../language/common';
import { Refusal } from '../server/refusal';
import { Icon } from './icon';

interface Notice {
  text: string;
  isProblem?: boolean;
  undo?: () => Promise<unknown>;
}

const SHOWN_MS = 8000;

/** One message at a time, at the foot of the page. A refusal that no form shows lands here. */
@Injectable({ providedIn: 'root' })
export class Notices implements ErrorHandler {
  readonly current = signal<Notice | null>(null);

  show(notice: Notice): void {
    this.current.set(notice);
    if (!notice.isProblem) setTimeout(() => this.current.update((now) => (now === notice ? null : now)), SHOWN_MS);
  }

  handleError(error: unknown): void {
    if (!(error instanceof Refusal)) console.error(error);
    this.show({
      text: (error instanceof Refusal ? error : new Refusal({ code: 'SERVER_FAULT' })).text,
      isProblem: true,
    });
  }
}

@Component({
  selector: 'nq-notice-list',
  imports: [Icon],
  template: `
    <div role="status" class="pointer-events-none fixed inset-x-4 bottom-4 z-20 flex justify-center print:hidden">
      @if (current(); as notice) {
        <div
          class="pointer-events-auto flex items-center gap-3 rounded-2xl py-2 ps-4 pe-2 text-sm text-white shadow-lg"
          [class]="notice.isProblem ? 'bg-red-800' : 'bg-ink'"
        >
          {{ notice.text }}
          @if (notice.undo; as undo) {
            <button class="font-semibold text-dot underline" (click)="current.set(null); undo()">{{ c.undo }}</button>
          }
          <button class="flex p-2" [attr.aria-label]="c.close" (click)="current.set(null)">
            <nq-icon name="close" />
          </button>
        </div>
      }
    </div>
  `,
})
export class NoticeList {
  protected readonly c = COMMON;
  protected readonly current = inject(Notices).current;
}
