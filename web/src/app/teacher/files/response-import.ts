import { Component, computed, inject, input, linkedSignal, output, signal, untracked, viewChild } from '@angular/core';
import { Router } from '@angular/router';

import { COMMON } from '../../language/common';
import { words } from '../../language/language';
import { fill } from '../../language/text';
import { Api } from '../../server/api';
import {
  ClassesDocument,
  ColumnChoice,
  FileInput,
  ImportResponsesDocument,
  PreviewResponsesDocument,
  Role,
} from '../../server/generated';
import { Loaded, Task } from '../../server/work';
import { Notices } from '../../widgets/notices';
import { Problem, Waiting } from '../../widgets/problem';
import { OpenExam } from '../exam/open-exam';
import { TEACHER } from '../words';
import { ColumnChoices } from './column-choices';
import { Notes } from './notes';
import { RowChoices } from './row-choices';

const T = words({
  nothing: [
    'لا يُحفظ شيء قبل أن تؤكد.',
    'Rien n’est enregistré avant votre confirmation.',
    'Nothing is stored until you confirm.',
  ],
  columns: ['الأعمدة', 'Colonnes', 'Columns'],
  pupils: ['التلاميذ', 'Élèves', 'Pupils'],
  classes: [
    'أقسام هؤلاء التلاميذ. ينضم الجدد إلى أولها.',
    'Les classes de ces élèves. Les nouveaux rejoignent la première.',
    'The classes of these pupils. New ones join the first.',
  ],
  newClass: ['اسم قسم جديد لهم', 'Nom de leur nouvelle classe', 'The name of a new class for them'],
  keep: [
    'النقط التي في الملف نقطي أنا: احتفظ بها',
    'Les notes du fichier sont les miennes : les garder',
    'The marks in the file are my own: keep them',
  ],
  aside: [
    'تمنح النماذج صفرا لكل جواب لا يطابق حرفيا، لذلك تُترك نقطها.',
    'Les formulaires donnent 0 à toute réponse inexacte : leurs notes sont donc écartées.',
    'Forms give 0 to any inexact answer, so their marks are set aside.',
  ],
  done: [
    'أجوبة أضيفت: {0}. نقط: {1}. أجوبة مختلفة تنتظر في الطلبات: {2}.',
    'Réponses ajoutées : {0}. Notes : {1}. Réponses différentes, dans les demandes : {2}.',
    'Answers added: {0}. Marks: {1}. Differing answers, under Requests: {2}.',
  ],
});

@Component({
  selector: 'nq-response-import',
  imports: [ColumnChoices, Notes, Problem, RowChoices, Waiting],
  template: `
    <form class="grid grid-cols-1 gap-4" (submit)="$event.preventDefault(); confirm()">
      <div>
        <h2>
          <bdi>{{ file().name }}</bdi>
        </h2>
        <p class="note">{{ t.nothing }}</p>
      </div>
      <nq-waiting [for]="preview" />
      @if (preview.value(); as preview) {
        <nq-notes [of]="preview.notes" />
        <section class="card grid grid-cols-1 gap-3">
          <h3>{{ t.columns }}</h3>
          <nq-column-choices [columns]="preview.columns" [choices]="columns()" (choicesChange)="correct($event)" />
          @if (hasMarks()) {
            <label class="option text-sm font-semibold">
              <input #keep type="checkbox" (change)="keepMarks.set(keep.checked)" />
              <span
                >{{ t.keep }}<span class="note block">{{ t.aside }}</span></span
              >
            </label>
          }
        </section>
        <section class="card grid grid-cols-1 gap-3">
          <h3>{{ t.pupils }}</h3>
          @if (classes.value()?.length) {
            <fieldset class="row">
              <legend class="note mb-1">{{ t.classes }}</legend>
              @for (class of classes.value(); track class.id) {
                <label class="option min-h-9 py-1 text-sm"
                  ><input
                    type="checkbox"
                    [checked]="classIds().includes(class.id)"
                    (change)="toggle(class.id)"
                  /><bdi>{{ class.name }}</bdi></label
                >
              }
            </fieldset>
          }
          @if (!classIds().length) {
            <label class="label max-w-sm"
              >{{ t.newClass
              }}<input
                #name
                class="field"
                dir="auto"
                required
                [value]="className()"
                (input)="className.set(name.value)"
            /></label>
          }
          <nq-row-choices [rows]="preview.rows" [pupils]="preview.pupils" />
        </section>
      }
      <nq-problem [of]="task" />
      <div class="row justify-end">
        <button type="button" class="btn" (click)="closed.emit()">{{ c.cancel }}</button>
        <button class="btn btn-main" [disabled]="isBlocked()">{{ w.import }}</button>
      </div>
    </form>
  `,
})
export class ResponseImport {
  readonly file = input.required<FileInput>();
  readonly closed = output();
  private readonly api = inject(Api);
  private readonly open = inject(OpenExam);
  private readonly notices = inject(Notices);
  private readonly router = inject(Router);
  private readonly rows = viewChild(RowChoices);
  protected readonly c = COMMON;
  protected readonly w = TEACHER;
  protected readonly t = T;
  protected readonly task = new Task();
  protected readonly keepMarks = signal(false);
  protected readonly className = signal('');
  private readonly corrected = signal<ColumnChoice[] | null>(null);
  protected readonly classes = new Loaded(async () => (await this.api.query(ClassesDocument, {})).classes);
  /** At first, the classes that have this exam, or else the teacher's only class. */
  protected readonly classIds = linkedSignal(() => {
    const given = untracked(this.open.sittings).map(({ classId }) => classId);
    const all = this.classes.value()?.map(({ id }) => id) ?? [];
    return given.length || all.length > 1 ? given : all;
  });
  /** Only a change to who the pupils are asks for a new preview, which undoes what was settled about them. */
  private readonly roles = signal<Role[] | null>(null);
  protected readonly preview = new Loaded(async () => {
    const asked = { classIds: this.classIds(), roles: this.roles() };
    const reply = await this.api.query(PreviewResponsesDocument, {
      examId: this.open.id(),
      file: this.file(),
      ...asked,
    });
    return { ...asked, ...reply.previewResponses };
  });
  protected readonly columns = computed(
    () => this.corrected() ?? this.preview.value()?.columns.map(({ guess }) => guess) ?? [],
  );
  protected readonly hasMarks = computed(() =>
    this.preview.value()?.columns.some(({ hasMarks }, at) => hasMarks && this.columns()[at].role === 'ANSWER'),
  );
  protected readonly isBlocked = computed(() => {
    const preview = this.preview.value();
    const isCurrent = preview?.classIds === this.classIds() && preview.roles === this.roles();
    return !isCurrent || this.task.isBusy() || !!this.rows()?.unsettled() || !this.rows()?.chosen().length;
  });

  protected correct(columns: ColumnChoice[]): void {
    const naming = (all: ColumnChoice[]) => all.map(({ role }) => (role === 'ANSWER' ? 'IGNORED' : role)).join();
    if (naming(columns) !== naming(this.columns())) this.roles.set(columns.map(({ role }) => role));
    this.corrected.set(columns);
  }

  protected toggle(id: number): void {
    this.classIds.update((ids) => (ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]));
  }

  protected confirm(): Promise<boolean> {
    const columns = this.columns().map(({ role, questionId, text, reference, maxScore }) => ({
      role,
      questionId,
      text,
      reference,
      maxScore,
    }));
    const [examId, rows] = [this.open.id(), this.rows()?.chosen() ?? []];
    const choices = {
      classIds: this.classIds(),
      className: this.className(),
      columns,
      rows,
      keepMarks: this.keepMarks(),
    };
    return this.task.run(async () => {
      const { answers, marks, held } = (
        await this.api.mutate(ImportResponsesDocument, { examId, file: this.file(), choices })
      ).importResponses;
      this.notices.show({ text: fill(T.done, answers, marks, held) });
      await this.open.refresh();
      await this.router.navigate(['/teacher/exams', examId, 'marking']);
    });
  }
}
