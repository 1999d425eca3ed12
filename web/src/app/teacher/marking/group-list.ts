import { Component, ElementRef, afterRenderEffect, inject, input, output } from '@angular/core';

import { COMMON, MARK_STATES, MARK_STYLES } from '../../language/common';
import { words } from '../../language/language';
import { NumberPipe, TextDirection } from '../../language/text';
import { GroupFragment } from '../../server/generated';

@Component({
  selector: 'nq-group-list',
  imports: [NumberPipe, TextDirection],
  host: { class: 'card relative max-h-[32rem] overflow-y-auto p-2', role: 'group', '[attr.aria-label]': 't.groups' },
  template: `
    @for (group of groups(); track group.answerIds[0]) {
      <button
        class="flex w-full items-center gap-2 rounded-xl px-2 py-2 text-sm -outline-offset-2 [contain-intrinsic-size:auto_2.5rem] [content-visibility:auto] hover:bg-stone-100 aria-[current=true]:bg-brand-soft aria-[current=true]:font-semibold"
        [attr.aria-current]="group === current()"
        [attr.data-state]="group.state"
        [tabIndex]="group === current() ? 0 : -1"
        (click)="chosen.emit(group)"
      >
        <span class="chip min-w-11 justify-center" [class]="styles[group.state]" [title]="states[group.state]"
          ><span class="sr-only">{{ states[group.state] }}</span
          >{{ signs[group.state] }} {{ group.score | num }}</span
        >
        <span class="min-w-0 flex-1 truncate text-start" [nqDir]="group.text">{{
          group.text.slice(0, 120) || c.blank
        }}</span>
        @if (group.answerIds.length > 1) {
          <span class="note text-xs" dir="ltr">×{{ group.answerIds.length }}</span>
        }
      </button>
    }
  `,
})
export class GroupList {
  readonly groups = input.required<GroupFragment[]>();
  readonly current = input.required<GroupFragment | undefined>();
  readonly chosen = output<GroupFragment>();
  protected readonly c = COMMON;
  protected readonly t = words({ groups: ['مجموعات الأجوبة', 'Groupes de réponses', 'Groups of answers'] });
  protected readonly states = MARK_STATES;
  protected readonly styles = MARK_STYLES;
  protected readonly signs = { MARKED: '✓', TO_REVIEW: '?', UNMARKED: '', ACCEPTED: '', BLANK: '' };

  constructor() {
    const list = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
    // Only the list scrolls, and not the page, which scrollIntoView would move too.
    afterRenderEffect(() => {
      const row = this.current() && list.querySelector<HTMLElement>('[aria-current=true]');
      if (row)
        list.scrollTop = Math.min(
          row.offsetTop - row.offsetHeight,
          Math.max(list.scrollTop, row.offsetTop + 2 * row.offsetHeight - list.clientHeight),
        );
    });
  }
}
