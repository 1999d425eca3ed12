import { Component, inject, input, numberAttribute } from '@angular/core';

import { COMMON } from '../../language/common';
import { words } from '../../language/language';
import { FillPipe, TextDirection } from '../../language/text';
import { Api } from '../../server/api';
import { FeedbackSheetsDocument } from '../../server/generated';
import { Loaded } from '../../server/work';
import { AnswerText } from '../../widgets/answer-view';
import { Icon } from '../../widgets/icon';
import { Waiting } from '../../widgets/problem';

const T = words({
  count: [
    'الأوراق: {0}. تبدأ ورقة كل تلميذ في صفحة جديدة.',
    'Fiches : {0}. Chacune commence sur une nouvelle page.',
    'Sheets: {0}. Each starts on a new page.',
  ],
  awaited: ['في انتظار الأستاذ', 'En attente', 'Awaiting the teacher'],
});

@Component({
  imports: [AnswerText, FillPipe, Icon, TextDirection, Waiting],
  host: { class: 'mx-auto block max-w-3xl space-y-4 print:max-w-none print:space-y-0' },
  template: `
    <nq-waiting [for]="sheets" />
    @if (sheets.value(); as sheets) {
      <div class="row print:hidden">
        <p class="note me-auto">{{ t.count | fill: sheets.length }}</p>
        <button class="btn btn-main" (click)="print()"><nq-icon name="print" />{{ c.print }}</button>
      </div>
      @for (sheet of sheets; track $index) {
        <article class="card text-sm not-last:break-after-page print:border-0 print:p-0 print:shadow-none">
          <div class="row justify-between border-b-2 border-ink pb-2">
            <div>
              <h2>
                <bdi>{{ sheet.pupil }}</bdi>
              </h2>
              <p class="note">
                <bdi>{{ sheet.title }}</bdi>
              </p>
            </div>
            <p class="text-xl font-semibold" data-total>
              {{ sheet.total ? (c.outOf | fill: sheet.total.scaled : sheet.total.scale) : t.awaited }}
            </p>
          </div>
          @for (row of sheet.questions; track row.question.id) {
            <section class="break-inside-avoid border-b border-line py-1.5">
              <div class="flex items-baseline gap-2 font-semibold">
                {{ $index + 1 }}.
                <h3 class="written flex-1" [nqDir]="row.question.text">{{ row.question.text }}</h3>
                <span class="whitespace-nowrap">{{
                  row.score === null ? t.awaited : (c.outOf | fill: row.score : row.question.maxScore)
                }}</span>
              </div>
              @if (row.answer.pieces.length || row.state === 'BLANK') {
                <nq-answer-text [answer]="row.answer" />
              }
              @for (comment of [row.answer.comment, row.teacherComment]; track $index) {
                <p class="written text-muted" [nqDir]="comment">{{ comment }}</p>
              }
              @if (row.score !== row.question.maxScore && row.solutions.length) {
                <p class="written text-muted">
                  {{ c.solution }}: <bdi>{{ row.solutions[0] }}</bdi>
                </p>
              }
            </section>
          }
        </article>
      }
    }
  `,
})
export class FeedbackSheets {
  readonly sittingId = input.required({ transform: numberAttribute });
  private readonly api = inject(Api);
  protected readonly c = COMMON;
  protected readonly t = T;
  protected readonly print = () => window.print();
  protected readonly sheets = new Loaded(
    async () => (await this.api.query(FeedbackSheetsDocument, { sittingId: this.sittingId() })).feedbackSheets,
  );
}
