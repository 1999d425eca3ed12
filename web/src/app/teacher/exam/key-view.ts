import { Component, computed, input } from '@angular/core';

import { COMMON } from '../../language/common';
import { FillPipe, TextDirection } from '../../language/text';
import { ContentFragment } from '../../server/generated';

/** What earns a question's points. */
@Component({
  selector: 'nq-key',
  imports: [FillPipe, TextDirection],
  host: { class: 'banner calm grid grid-cols-1 gap-1 py-2 empty:hidden' },
  template: `
    @for (text of rightAnswers(); track $index) {
      <p class="written" [nqDir]="text">{{ text }}</p>
    }
    @for (idea of of().ideas; track $index) {
      <p class="flex items-baseline gap-2">
        <span class="chip bg-white">{{ c.points | fill: idea.points }}</span><span
          class="written"
          [nqDir]="idea.wordings"
          >{{ idea.wordings }}</span
        >
      </p>
    }
  `,
})
export class KeyView {
  readonly of = input.required<ContentFragment>();
  protected readonly c = COMMON;
  protected readonly rightAnswers = computed(() => {
    const { reference, choices, rightChoices } = this.of();
    return [
      ...reference
        .split('||')
        .map((text) => text.trim())
        .filter(Boolean),
      ...rightChoices.map((at) => choices[at]),
    ];
  });
}
