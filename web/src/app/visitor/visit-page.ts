import { Component, inject, input, numberAttribute, signal } from '@angular/core';

import { words } from '../language/language';
import { ExamDirection, TextDirection } from '../language/text';
import { Api } from '../server/api';
import { GradeVisitDocument, PublicExamsDocument, WholeResultsFragment } from '../server/generated';
import { Refusal } from '../server/refusal';
import { Loaded, Task } from '../server/work';
import { FocusOnShow } from '../widgets/focus';
import { Problem, Waiting } from '../widgets/problem';
import { QuestionCard } from '../widgets/question-view';
import { ResultsView } from '../widgets/results-view';
import { TopBar } from '../widgets/top-bar';

@Component({
  imports: [FocusOnShow, Problem, QuestionCard, ResultsView, TextDirection, TopBar, Waiting],
  providers: [ExamDirection],
  template: `
    <nq-top-bar />
    <main class="page-narrow grid grid-cols-1 gap-4">
      <nq-waiting [for]="paper" />
      @if (results(); as results) {
        <nq-results [of]="results" [isVisit]="true" />
        <button class="btn btn-large" (click)="this.results.set(null)">{{ t.again }}</button>
      } @else if (paper.value(); as paper) {
        <h1 nqFocus [nqDir]="paper.title">{{ paper.title }}</h1>
        <p class="written text-muted empty:hidden" [nqDir]="paper.instructions">{{ paper.instructions }}</p>
        @for (question of paper.questions; track question.id) {
          <nq-question-card
            [question]="question"
            [number]="$index + 1"
            [text]="texts().get(question.id) ?? ''"
            (typed)="type(question.id, $event)"
          />
        }
        <nq-problem [of]="task" />
        <button class="btn btn-main btn-large" [disabled]="task.isBusy()" (click)="grade()">{{ t.show }}</button>
      }
    </main>
  `,
})
export class VisitPage {
  readonly examId = input.required({ transform: numberAttribute });
  private readonly api = inject(Api);
  protected readonly t = words({
    show: ['عرض النتيجة', 'Voir le résultat', 'Show my result'],
    again: ['حاول مرة أخرى', 'Réessayer', 'Try again'],
  });
  protected readonly task = new Task();
  protected readonly texts = signal(new Map<number, string>());
  protected readonly results = signal<WholeResultsFragment | null>(null);
  protected readonly paper = new Loaded(async () => {
    const examId = this.examId();
    const exam = (await this.api.query(PublicExamsDocument, {})).publicExams.find(({ id }) => id === examId);
    if (!exam) throw new Refusal({ code: 'NOT_FOUND' });
    return exam.paper;
  });

  constructor() {
    inject(ExamDirection).follow(() => this.paper.value()?.questions);
  }

  protected type(questionId: number, text: string): void {
    this.texts.update((texts) => new Map(texts).set(questionId, text));
  }

  protected grade(): Promise<boolean> {
    const replies = [...this.texts()].map(([questionId, text]) => ({ questionId, text }));
    return this.task.run(async () => {
      this.results.set((await this.api.query(GradeVisitDocument, { examId: this.examId(), replies })).gradeVisit);
    });
  }
}
