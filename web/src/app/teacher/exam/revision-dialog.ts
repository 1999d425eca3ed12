import { Component, computed, inject, input, output, signal } from '@angular/core';

import { MARK_STATES, COMMON } from '../../language/common';
import { words } from '../../language/language';
import { FillPipe, NumberPipe, TextDirection } from '../../language/text';
import { Api } from '../../server/api';
import { ContentFragment, OwnMarks, PreviewRevisionDocument, ReviseQuestionDocument } from '../../server/generated';
import { Loaded } from '../../server/work';
import { Dialog } from '../../widgets/dialog';
import { Waiting } from '../../widgets/problem';
import { OpenExam } from './open-exam';

const T = words({
  heading: ['ما الذي سيتغير؟', 'Ce qui va changer', 'What would change'],
  apply: ['طبّق التعديل', 'Appliquer', 'Apply the change'],
  own: ['النقط التي منحتها بنفسك', 'Les notes que vous avez données', 'The marks that you gave'],
  SCALE: [
    'تحتفظ بنسبتها: {0} من {0} تصير {1} من {1}',
    'Gardent leur proportion : {0} sur {0} devient {1} sur {1}',
    'Keep their proportion: {0} out of {0} becomes {1} out of {1}',
  ],
  KEEP: [
    'تحتفظ بقيمتها: {0} تبقى {0}، من {1}',
    'Gardent leur valeur : {0} reste {0}, sur {1}',
    'Keep their number: {0} stays {0}, out of {1}',
  ],
  summary: [
    'النقط التي ترتفع: {0}. التي تنخفض: {1}. يمكنك التراجع بعد التطبيق.',
    'Notes en hausse : {0}. En baisse : {1}. Vous pourrez annuler.',
    'Marks going up: {0}. Going down: {1}. You can undo this.',
  ],
  none: [
    'لن تتغير أي نقطة في هذا السؤال.',
    'Aucune note de cette question ne change.',
    'No mark on this question would change.',
  ],
  stand: ['نقطك أنت لا تتغير.', 'Vos propres notes restent.', 'Your own marks stand.'],
  pupils: ['التلاميذ', 'Élèves', 'Pupils'],
  before: ['قبل', 'Avant', 'Before'],
  after: ['بعد', 'Après', 'After'],
  released: ['معلنة', 'Publiée', 'Released'],
});

@Component({
  selector: 'nq-revision-dialog',
  imports: [Dialog, FillPipe, NumberPipe, TextDirection, Waiting],
  template: `
    <nq-dialog
      [heading]="t.heading"
      [confirm]="t.apply"
      [action]="apply"
      [isWide]="true"
      [isBlocked]="!shifts()"
      (closed)="closed.emit()"
    >
      @if (earlier().maxScore !== content().maxScore) {
        <fieldset class="grid gap-2">
          <legend class="label mb-1">{{ t.own }}</legend>
          @for (way of ways; track way) {
            <label class="option text-sm"
              ><input type="radio" name="own" [checked]="ownMarks() === way" (change)="ownMarks.set(way)" />{{
                t[way] | fill: earlier().maxScore : content().maxScore
              }}</label
            >
          }
        </fieldset>
      } @else {
        <p class="note">{{ t.stand }}</p>
      }
      <nq-waiting [for]="preview" />
      @if (shifts(); as shifts) {
        <p role="status" class="font-semibold">
          {{ shifts.length ? (t.summary | fill: count(1) : count(-1)) : t.none }}
        </p>
        @if (shifts.length) {
          <div class="max-h-80 overflow-y-auto" tabindex="0" role="region" [attr.aria-label]="t.heading">
            <table class="table-plain">
              <thead>
                <tr>
                  <th>{{ c.answer }}</th>
                  <th>{{ t.pupils }}</th>
                  <th>{{ t.before }}</th>
                  <th>{{ t.after }}</th>
                </tr>
              </thead>
              <tbody>
                @for (shift of shifts; track $index) {
                  <tr>
                    <td>
                      <p class="written line-clamp-3" [nqDir]="shift.answer">{{ shift.answer }}</p>
                    </td>
                    <td>{{ shift.count }}</td>
                    <td>{{ shift.before | num }}</td>
                    <td class="space-x-1">
                      <strong>{{ shift.after | num }}</strong>
                      @if (shift.isOwn || shift.needsReview) {
                        <span class="chip" [class]="shift.isOwn ? 'own' : 'doubt'">{{
                          shift.isOwn ? states.MARKED : states.TO_REVIEW
                        }}</span>
                      }
                      @if (shift.isReleased) {
                        <span class="chip bad">{{ t.released }}</span>
                      }
                    </td>
                  </tr>
                }
              </tbody>
            </table>
          </div>
        }
      }
    </nq-dialog>
  `,
})
export class RevisionDialog {
  readonly questionId = input.required<number>();
  readonly earlier = input.required<ContentFragment>();
  readonly content = input.required<ContentFragment>();
  readonly revised = output();
  readonly closed = output();
  private readonly api = inject(Api);
  private readonly open = inject(OpenExam);
  protected readonly c = COMMON;
  protected readonly t = T;
  protected readonly states = MARK_STATES;
  protected readonly ways: OwnMarks[] = ['SCALE', 'KEEP'];
  protected readonly ownMarks = signal<OwnMarks>('SCALE');
  private readonly change = computed(() => ({
    questionId: this.questionId(),
    content: this.content(),
    ownMarks: this.ownMarks(),
  }));
  protected readonly preview = new Loaded(async () => {
    const change = this.change();
    return { change, shifts: (await this.api.query(PreviewRevisionDocument, change)).previewRevision };
  });
  protected readonly shifts = computed(() =>
    this.preview.value()?.change === this.change() ? this.preview.value()?.shifts : undefined,
  );

  protected readonly apply = async () => {
    await this.api.mutate(ReviseQuestionDocument, this.change());
    await this.open.refresh();
    this.revised.emit();
  };

  protected count(sign: number): number {
    const going = this.shifts()?.filter(({ before, after }) => Math.sign((after ?? 0) - (before ?? 0)) === sign) ?? [];
    return going.reduce((sum, { count }) => sum + count, 0);
  }
}
