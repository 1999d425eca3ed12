import { Component, computed, inject, input, signal } from '@angular/core';

import { COMMON } from '../language/common';
import { words } from '../language/language';
import { FillPipe } from '../language/text';
import { Api } from '../server/api';
import { AskedFragment, CheckAnswerDocument, DraftInput, WholeEstimateFragment } from '../server/generated';
import { Task } from '../server/work';
import { AnswerText, Feedback } from '../widgets/answer-view';
import { Problem } from '../widgets/problem';

@Component({
  selector: 'nq-practice-check',
  imports: [AnswerText, Feedback, FillPipe, Problem],
  host: { class: 'grid grid-cols-1' },
  template: `
    <button class="btn justify-self-start" [disabled]="!draft()?.text?.trim()" (click)="check()">{{ t.check }}</button>
    <div role="status" class="grid grid-cols-1 gap-2 not-empty:mt-3">
      @if (last(); as last) {
        @let score = last.estimate.score;
        <div class="grid grid-cols-1 gap-2 rounded-xl bg-paper p-4">
          <p class="row">
            @if (score === null) {
              {{ t.noMark }}
            } @else {
              <span class="chip text-sm" [class]="score === question().maxScore ? 'good' : 'doubt'">{{
                c.outOf | fill: score : question().maxScore
              }}</span>
              <span class="note">{{ isOld() ? t.earlier : last.estimate.needsReview ? t.unsure : '' }}</span>
            }
          </p>
          <nq-answer-text [answer]="last.estimate.answer" />
          <nq-feedback [answer]="last.estimate.answer" />
        </div>
      }
    </div>
    <nq-problem [of]="task" />
  `,
})
export class PracticeCheck {
  readonly attemptId = input.required<number>();
  readonly question = input.required<AskedFragment>();
  readonly draft = input.required<DraftInput | undefined>();
  private readonly api = inject(Api);
  protected readonly c = COMMON;
  protected readonly t = words({
    check: ['تحقق من جوابي', 'Vérifier ma réponse', 'Check my answer'],
    unsure: ['تقدير آلي غير مؤكد', 'Estimation incertaine', 'An uncertain estimate'],
    earlier: ['لمحاولتك السابقة', 'Pour ton essai précédent', 'For your last try'],
    noMark: [
      'يصحح الأستاذ هذا السؤال بنفسه.',
      'Ton enseignant corrigera cette question.',
      'Your teacher will mark this question.',
    ],
  });
  protected readonly task = new Task();
  protected readonly last = signal<{ text: string; estimate: WholeEstimateFragment } | null>(null);
  protected readonly isOld = computed(() => this.last()?.text !== this.draft()?.text);

  protected async check(): Promise<void> {
    const draft = this.draft();
    if (!draft) return;
    await this.task.run(async () => {
      const { checkAnswer } = await this.api.mutate(CheckAnswerDocument, { attemptId: this.attemptId(), draft });
      this.last.set({ text: draft.text, estimate: checkAnswer });
    });
  }
}
