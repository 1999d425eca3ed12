import { Component, computed, inject, input, signal } from '@angular/core';

import { COMMON } from '../../language/common';
import { words } from '../../language/language';
import { FillPipe, NumberPipe, TextDirection } from '../../language/text';
import { Api } from '../../server/api';
import { ChartsDocument } from '../../server/generated';
import { Loaded } from '../../server/work';
import { Waiting } from '../../widgets/problem';
import { OpenExam } from '../exam/open-exam';
import { TEACHER } from '../words';

const T = words({
  all: ['كل الأقسام', 'Toutes les classes', 'All classes'],
  spread: ['توزيع المجاميع', 'Répartition des totaux', 'The spread of totals'],
  centre: ['المعدل {0} · الوسيط {1}', 'Moyenne {0} · médiane {1}', 'Mean {0} · median {1}'],
  provisional: ['مجاميع مؤقتة: {0}', 'Totaux provisoires : {0}', 'Provisional totals: {0}'],
  band: ['من {0} إلى {1}:', 'De {0} à {1} :', 'From {0} to {1}:'],
  agreement: [
    'اقتراحات البرنامج ونقطك',
    'Les propositions de Nuqta et vos notes',
    'Nuqta’s suggestions and your marks',
  ],
  agreementNote: [
    'يُقارَن كل قرار لك بما اقترحه البرنامج قبل أن يراه، وتُعدّ المجموعة مرة واحدة. وأنت تبدأ بالأجوبة المشكوك فيها، فهذه أصعب الحالات.',
    'Chaque décision est comparée à ce que Nuqta proposait avant de la voir ; un groupe compte une fois. Vous commencez par les cas douteux, donc les plus durs.',
    'Each decision is compared with what Nuqta suggested before it saw it, and a group counts once. You mark the doubtful first, so these are its hardest cases.',
  ],
  noDecisions: [
    'صحّح بعض الأجوبة لترى المقارنة.',
    'Notez quelques réponses pour voir la comparaison.',
    'Mark some answers to see this.',
  ],
  same: ['النقطة نفسها', 'Même note', 'The same mark'],
  near: ['فرق لا يتجاوز 30% من نقطة السؤال', 'Écart de 30 % du barème au plus', 'Within 30% of the maximum'],
  far: ['فرق أكبر', 'Écart plus grand', 'Further off'],
  mean: ['المعدل {0} من {1}', 'Moyenne {0} sur {1}', 'Mean {0} out of {1}'],
  missed: ['من فاتتهم الفكرة', 'Idées manquées', 'Missed ideas'],
  wrong: ['أكثر الأخطاء تكرارا', 'Erreurs fréquentes', 'Common wrong answers'],
  unanswered: ['دون محاولة', 'Sans réponse', 'No attempt'],
});

@Component({
  selector: 'nq-bar',
  imports: [FillPipe, TextDirection],
  host: { class: 'block text-sm' },
  template: `
    <p class="flex justify-between gap-3">
      <span class="written line-clamp-2" [nqDir]="label()">{{ label() }}</span><span class="note whitespace-nowrap">{{
        c.outOf | fill: count() : of()
      }}</span>
    </p>
    <div class="mt-0.5 h-2 rounded-full bg-stone-100" aria-hidden="true">
      <div class="h-full rounded-full" [class]="colour()" [style.width.%]="(100 * count()) / of()"></div>
    </div>
  `,
})
export class Bar {
  readonly label = input.required<string>();
  readonly count = input.required<number>();
  readonly of = input.required<number>();
  readonly colour = input.required<string>();
  protected readonly c = COMMON;
}

@Component({
  imports: [Bar, FillPipe, NumberPipe, TextDirection, Waiting],
  host: { class: 'grid grid-cols-1 gap-4 lg:grid-cols-2' },
  template: `
    <select
      #choice
      class="field col-span-full w-auto justify-self-start"
      [attr.aria-label]="w.class"
      (change)="sittingId.set(+choice.value || null)"
    >
      <option value="">{{ t.all }}</option>
      @for (sitting of open.sittings(); track sitting.id) {
        <option [value]="sitting.id">{{ sitting.className }}</option>
      }
    </select>
    <nq-waiting [for]="charts" />
    @if (charts.value(); as charts) {
      <section class="card">
        <h2>{{ t.spread }}</h2>
        <p class="row note">
          {{ t.centre | fill: charts.spread.mean : charts.spread.median }}
          @if (charts.spread.provisional; as count) {
            <span class="chip doubt">{{ t.provisional | fill: count }}</span>
          }
        </p>
        <ol class="mt-3 flex gap-1 pe-3" dir="ltr">
          @for (count of charts.spread.counts; track $index) {
            <li class="relative flex-1 text-xs">
              <span class="sr-only">{{ t.band | fill: $index * band() : ($index + 1) * band() }}</span>
              <div class="flex h-44 flex-col justify-end border-b border-stone-400 text-center font-semibold">
                <span [class.sr-only]="!count">{{ count }}</span>
                <div class="rounded-t-md bg-brand" [style.height.%]="(85 * count) / tallest()"></div>
              </div>
              <span class="text-muted" aria-hidden="true">{{ $index * band() | num }}</span>
              @if ($last) {
                <span class="absolute -end-2 text-muted" aria-hidden="true">{{ $count * band() | num }}</span>
              }
            </li>
          }
        </ol>
      </section>
      <section class="card grid grid-cols-1 content-start gap-4">
        @let agreement = charts.agreement;
        <h2>{{ t.agreement }}</h2>
        @if (agreement.decisions) {
          <nq-bar [label]="t.same" [count]="agreement.same" [of]="agreement.decisions" colour="bg-brand" />
          <nq-bar [label]="t.near" [count]="agreement.near" [of]="agreement.decisions" colour="bg-amber-500" />
          <nq-bar
            [label]="t.far"
            [count]="agreement.decisions - agreement.same - agreement.near"
            [of]="agreement.decisions"
            colour="bg-red-600"
          />
        }
        <p class="note">{{ agreement.decisions ? t.agreementNote : t.noDecisions }}</p>
      </section>
      @for (chart of charts.questions; track chart.questionId) {
        @if (chart.answers && open.questions().at($index)?.content; as content) {
          <section class="card grid grid-cols-1 content-start gap-2">
            <div class="row justify-between">
              <h2 class="text-sm text-brand">{{ c.question | fill: $index + 1 }}</h2>
              <span class="chip calm">{{ t.mean | fill: chart.mean : content.maxScore }}</span>
            </div>
            <p class="written line-clamp-3 font-semibold" [nqDir]="content.text">{{ content.text }}</p>
            @for (idea of chart.ideas; track $index) {
              @if ($first) {
                <h3 class="note mt-1">{{ t.missed }}</h3>
              }
              <nq-bar [label]="idea.text" [count]="idea.missed" [of]="idea.answers" colour="bg-amber-500" />
            }
            @for (wrong of chart.wrongAnswers; track $index) {
              @if ($first) {
                <h3 class="note mt-1">{{ t.wrong }}</h3>
              }
              <nq-bar [label]="wrong.text" [count]="wrong.count" [of]="chart.answers" colour="bg-red-600" />
            }
            @if (chart.unanswered) {
              <nq-bar [label]="t.unanswered" [count]="chart.unanswered" [of]="chart.answers" colour="bg-stone-500" />
            }
          </section>
        }
      }
    }
  `,
})
export class ChartsTab {
  private readonly api = inject(Api);
  protected readonly open = inject(OpenExam);
  protected readonly c = COMMON;
  protected readonly w = TEACHER;
  protected readonly t = T;
  protected readonly sittingId = signal<number | null>(null);
  protected readonly charts = new Loaded(async () => {
    this.open.runs();
    return (await this.api.query(ChartsDocument, { examId: this.open.id(), sittingId: this.sittingId() })).charts;
  });
  private readonly counts = computed(() => this.charts.value()?.spread.counts ?? []);
  protected readonly tallest = computed(() => Math.max(1, ...this.counts()));
  protected readonly band = computed(() => (this.open.exam.value()?.settings.scale ?? 0) / this.counts().length);
}
