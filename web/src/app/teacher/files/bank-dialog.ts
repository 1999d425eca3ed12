import { Component, inject, input, linkedSignal, output } from '@angular/core';
import { Router } from '@angular/router';

import { COMMON } from '../../language/common';
import { words } from '../../language/language';
import { FillPipe, TextDirection } from '../../language/text';
import { Api } from '../../server/api';
import { FileInput, ImportQuestionsDocument, PreviewQuestionsDocument } from '../../server/generated';
import { Loaded } from '../../server/work';
import { Dialog } from '../../widgets/dialog';
import { Waiting } from '../../widgets/problem';
import { KeyView } from '../exam/key-view';
import { OpenExam } from '../exam/open-exam';
import { TEACHER } from '../words';
import { Notes } from './notes';

const T = words({
  all: ['المختار: {0} من {1}', 'Choisies : {0} sur {1}', 'Chosen: {0} of {1}'],
  there: ['موجود في الاختبار', 'déjà dans l’épreuve', 'already in the exam'],
  picture: ['مع صورة', 'avec image', 'with a picture'],
});

@Component({
  selector: 'nq-bank-dialog',
  imports: [Dialog, FillPipe, KeyView, Notes, TextDirection, Waiting],
  template: `
    <nq-dialog
      [heading]="file().name"
      [confirm]="w.import"
      [action]="confirm"
      [isWide]="true"
      [isBlocked]="!places().size"
      (closed)="closed.emit()"
    >
      <nq-waiting [for]="preview" />
      @if (preview.value(); as preview) {
        <nq-notes [of]="preview.notes" />
        <label class="row text-sm font-semibold">
          <input #all type="checkbox" [checked]="places().size" (change)="places.set(available(all.checked))" />
          {{ t.all | fill: places().size : preview.questions.length }}
        </label>
        <ul class="grid max-h-96 grid-cols-1 gap-3 overflow-y-auto" tabindex="0">
          @for (question of preview.questions; track question.place) {
            <li class="grid grid-cols-1 gap-1 border-t border-line pt-3">
              <label class="flex items-center gap-2">
                <input
                  type="checkbox"
                  [checked]="places().has(question.place)"
                  [disabled]="question.isInExam"
                  (change)="toggle(question.place)"
                />
                <span class="written flex-1 font-semibold" [nqDir]="question.content.text">{{
                  question.content.text
                }}</span>
                @if (question.isInExam || question.hasPicture) {
                  <span class="chip">{{ question.isInExam ? t.there : t.picture }}</span>
                }
                <span class="chip">{{ c.points | fill: question.content.maxScore }}</span>
              </label>
              <nq-key [of]="question.content" />
            </li>
          }
        </ul>
      }
    </nq-dialog>
  `,
})
export class BankDialog {
  readonly file = input.required<FileInput>();
  readonly closed = output();
  private readonly api = inject(Api);
  private readonly open = inject(OpenExam);
  private readonly router = inject(Router);
  protected readonly c = COMMON;
  protected readonly w = TEACHER;
  protected readonly t = T;
  protected readonly preview = new Loaded(
    async () =>
      (await this.api.query(PreviewQuestionsDocument, { examId: this.open.id(), file: this.file() })).previewQuestions,
  );
  protected readonly places = linkedSignal(() => this.available(true));
  protected readonly confirm = async () => {
    const examId = this.open.id();
    await this.api.mutate(ImportQuestionsDocument, { examId, file: this.file(), places: [...this.places()] });
    await this.open.refresh();
    await this.router.navigate(['/teacher/exams', examId, 'questions']);
  };

  protected available(areChosen: boolean): Set<number> {
    return new Set(
      this.preview
        .value()
        ?.questions.filter(({ isInExam }) => areChosen && !isInExam)
        .map(({ place }) => place),
    );
  }

  protected toggle(place: number): void {
    const places = new Set(this.places());
    this.places.set(places.delete(place) ? places : places.add(place));
  }
}
