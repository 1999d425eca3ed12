import { Component, computed, inject, input, model, signal } from '@angular/core';

import { COMMON } from '../../language/common';
import { words } from '../../language/language';
import { FillPipe, TextDirection } from '../../language/text';
import { ColumnChoice, FileColumn, Role } from '../../server/generated';
import { NumberField } from '../exam/number-field';
import { OpenExam } from '../exam/open-exam';
import { TEACHER } from '../words';

const T = words({
  holds: ['محتوى العمود {0}', 'Contenu de la colonne {0}', 'What column {0} holds'],
  ANSWER: ['أجوبة سؤال جديد', 'Réponses à une nouvelle question', 'Answers to a new question'],
  NAME: ['الاسم أو جزء منه', 'Nom ou prénom', 'The name, or part of it'],
  CODE: ['رقم التلميذ', 'Code de l’élève', 'The pupil’s code'],
  EMAIL: ['البريد الإلكتروني', 'Courriel', 'E-mail'],
  TIME: ['الوقت', 'Heure', 'The time'],
  IGNORED: ['لا يُستورد', 'Non importée', 'Not imported'],
  check: ['تحقق منه', 'à vérifier', 'check this'],
  text: ['نص السؤال', 'Énoncé', 'Question text'],
  points: ['النقطة', 'Barème', 'Points'],
  others: ['أظهر الأعمدة الأخرى: {0}', 'Voir les autres colonnes : {0}', 'Show the other columns: {0}'],
});

@Component({
  selector: 'nq-column-choices',
  imports: [FillPipe, NumberField, TextDirection],
  host: { class: 'grid grid-cols-1 gap-3' },
  template: `
    @for (column of columns(); track $index; let at = $index) {
      @let choice = choices()[at];
      @if (showsAll() || !column.isBookkeeping) {
        <div
          class="grid grid-cols-1 items-center gap-x-4 gap-y-2 border-t border-line pt-3 md:grid-cols-[3fr_2fr]"
          data-file-column
        >
          <div class="min-w-0">
            <p class="row">
              <bdi class="written line-clamp-2 font-semibold">{{ column.header }}</bdi>
              @if (column.isDoubtful) {
                <span class="chip doubt">{{ t.check }}</span>
              }
            </p>
            <p class="note truncate text-xs">
              @for (sample of column.samples; track $index) {
                <bdi class="mx-1.5">{{ sample }}</bdi>
              }
            </p>
          </div>
          <select
            #box
            class="field py-1.5 text-sm"
            [attr.aria-label]="t.holds | fill: at + 1"
            (change)="setRole(at, box.value)"
          >
            @for (role of roles; track role) {
              <option [value]="role" [selected]="choice.role === role && !choice.questionId">{{ t[role] }}</option>
            }
            @for (question of open.questions(); track question.id) {
              <option [value]="question.id" [selected]="choice.questionId === question.id">
                {{ c.question | fill: $index + 1 }}: {{ question.content.text.slice(0, 50) }}
              </option>
            }
          </select>
          @if (choice.role === 'ANSWER' && !choice.questionId) {
            <div class="row col-span-full items-end rounded-xl bg-paper p-3">
              <label class="label min-w-48 flex-1"
                >{{ t.text
                }}<textarea
                  #text
                  class="field"
                  rows="1"
                  required
                  [nqDir]="choice.text"
                  [value]="choice.text"
                  (input)="set(at, { text: text.value })"
                ></textarea>
              </label>
              <label class="label min-w-48 flex-1"
                >{{ w.reference
                }}<textarea
                  #reference
                  class="field"
                  rows="1"
                  [nqDir]="choice.reference"
                  [value]="choice.reference"
                  (input)="set(at, { reference: reference.value })"
                ></textarea>
              </label>
              <label class="label w-20"
                >{{ t.points }}<input [nqNumber]="choice.maxScore" (nqNumberChange)="set(at, { maxScore: $event })"
              /></label>
            </div>
          }
        </div>
      }
    }
    @if (!showsAll() && hidden()) {
      <button type="button" class="btn btn-quiet justify-self-start underline" (click)="showsAll.set(true)">
        {{ t.others | fill: hidden() }}
      </button>
    }
  `,
})
export class ColumnChoices {
  readonly columns = input.required<FileColumn[]>();
  readonly choices = model.required<ColumnChoice[]>();
  protected readonly open = inject(OpenExam);
  protected readonly c = COMMON;
  protected readonly w = TEACHER;
  protected readonly t = T;
  protected readonly roles: Role[] = ['NAME', 'CODE', 'EMAIL', 'TIME', 'IGNORED', 'ANSWER'];
  protected readonly showsAll = signal(false);
  protected readonly hidden = computed(() => this.columns().filter(({ isBookkeeping }) => isBookkeeping).length);

  protected setRole(place: number, value: string): void {
    const questionId = Number(value) || null;
    this.set(place, { questionId, role: questionId ? 'ANSWER' : (value as Role) });
  }

  protected set(place: number, change: Partial<ColumnChoice>): void {
    this.choices.update((choices) => choices.map((choice, at) => (at === place ? { ...choice, ...change } : choice)));
  }
}
