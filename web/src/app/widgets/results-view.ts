import { Component, input, output } from '@angular/core';

import { COMMON } from '../language/common';
import { words } from '../language/language';
import { FillPipe, NumberPipe, TextDirection } from '../language/text';
import { WholeResultsFragment } from '../server/generated';
import { AnswerText, Feedback } from './answer-view';
import { FocusOnShow } from './focus';
import { PromptView } from './question-view';

const T = words({
  yours: ['جوابك', 'Ta réponse', 'Your answer'],
  scale: ['من {0}', 'sur {0}', 'out of {0}'],
  absent: [
    'سُجّلت غائبا في هذا الاختبار.',
    'Tu étais absent à cette épreuve.',
    'You are recorded as absent from this exam.',
  ],
  awaited: ['في انتظار الأستاذ', 'En attente de l’enseignant', 'Awaiting your teacher'],
  noTotal: [
    'يظهر المجموع بعد أن يكمل الأستاذ مراجعة النقط.',
    'Le total paraîtra quand toutes les notes seront vérifiées.',
    'Your total will show once your teacher has checked every mark.',
  ],
  automatic: [
    'تصحيح آلي لم يراجعه أستاذ.',
    'Correction automatique, non vérifiée par un enseignant.',
    'Marked automatically, and not checked by a teacher.',
  ],
  unsure: ['نقطة غير مؤكدة', 'Note incertaine', 'Uncertain mark'],
  unmarked: ['بلا نقطة', 'Sans note', 'No mark'],
  teacher: ['ملاحظة الأستاذ', 'Commentaire de l’enseignant', 'Your teacher’s comment'],
  ask: ['اطلب إعادة النظر', 'Demander une relecture', 'Ask for a second look'],
  ASKED: ['وصل طلبك إلى الأستاذ.', 'Ta demande est transmise.', 'Your teacher has your request.'],
  DONE: [
    'أعاد الأستاذ النظر في هذه النقطة.',
    'L’enseignant a relu cette réponse.',
    'Your teacher has looked at this again.',
  ],
});

@Component({
  selector: 'nq-results',
  imports: [AnswerText, Feedback, FillPipe, FocusOnShow, NumberPipe, PromptView, TextDirection],
  host: { class: 'grid grid-cols-1 gap-4' },
  template: `
    @let results = of();
    <section class="flex items-center justify-between gap-4 rounded-2xl bg-brand p-6 text-white">
      <div class="grid gap-1">
        <h1 nqFocus [nqDir]="results.title">{{ results.title }}</h1>
        <p class="written">{{ results.pupil }}</p>
        @if (results.isAbsent) {
          <p>{{ t.absent }}</p>
        } @else if (!results.total) {
          <p class="text-sm">{{ t.noTotal }}</p>
        } @else if (isVisit()) {
          <p class="text-sm">{{ t.automatic }}</p>
        }
      </div>
      @if (results.total; as total) {
        <p
          class="grid size-24 shrink-0 place-content-center rounded-full bg-white text-center text-brand ring-4 ring-dot"
          data-total
        >
          <span class="text-3xl leading-none font-semibold">{{ total.scaled | num }}</span>&ngsp;<span
            class="text-sm"
            >{{ t.scale | fill: total.scale }}</span
          >
        </p>
      }
    </section>
    @for (row of results.questions; track row.question.id) {
      <article class="card grid grid-cols-1 gap-3">
        <div class="row">
          <h2 class="me-auto text-sm text-brand">{{ c.question | fill: $index + 1 }}</h2>
          @if (row.score === null) {
            <span class="chip doubt">{{ isVisit() ? t.unmarked : t.awaited }}</span>
          } @else {
            @if (row.state === 'TO_REVIEW') {
              <span class="chip">{{ t.unsure }}</span>
            }
            <span
              class="chip text-sm"
              data-mark
              [class]="row.score === row.question.maxScore ? 'good' : row.score ? 'doubt' : 'bad'"
              >{{ c.outOf | fill: row.score : row.question.maxScore }}</span
            >
          }
        </div>
        <nq-prompt [of]="row.question" />
        @if (row.answer.pieces.length || row.state === 'BLANK') {
          <div class="rounded-xl border border-line px-4 py-2">
            <h3 class="note">{{ t.yours }}</h3>
            <nq-answer-text [answer]="row.answer" />
          </div>
        }
        <nq-feedback [answer]="row.answer" [fewestIdeas]="2" />
        @if (row.teacherComment; as comment) {
          <div class="banner doubt">
            <h3>{{ t.teacher }}</h3>
            <p class="written text-base" [nqDir]="comment">{{ comment }}</p>
          </div>
        }
        @if (row.solutions.length) {
          <div class="banner calm">
            <h3>{{ c.solution }}</h3>
            @for (solution of row.solutions; track $index) {
              <p class="written text-base" [nqDir]="solution">{{ solution }}</p>
            }
          </div>
        }
        @if (row.secondLook) {
          <p class="note" role="status">{{ t[row.secondLook] }}</p>
        } @else if (!isVisit() && row.score !== null) {
          <button class="btn btn-quiet justify-self-end print:hidden" (click)="secondLook.emit(row.question.id)">
            {{ t.ask }}
          </button>
        }
      </article>
    }
  `,
})
export class ResultsView {
  readonly of = input.required<WholeResultsFragment>();
  readonly isVisit = input(false);
  readonly secondLook = output<number>();
  protected readonly c = COMMON;
  protected readonly t = T;
}
