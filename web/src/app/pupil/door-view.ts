import { Component, computed, input, signal } from '@angular/core';

import { words } from '../language/language';
import { TextDirection } from '../language/text';
import { Door } from '../server/generated';
import { Task } from '../server/work';
import { Problem } from '../widgets/problem';

export type Identity = { code: string } | { name: string };

const T = words({
  code: ['رمزك الشخصي', 'Ton code personnel', 'Your personal code'],
  codeNote: [
    'تسعة أرقام، في البطاقة التي أعطاك الأستاذ.',
    'Neuf chiffres, sur la carte donnée par ton enseignant.',
    'Nine digits, on the card from your teacher.',
  ],
  name: ['اسمك الكامل', 'Ton nom complet', 'Your full name'],
  noCode: ['ليس لدي رمز', 'Je n’ai pas de code', 'I have no code'],
  hasCode: ['لدي رمز', 'J’ai un code', 'I have a code'],
  OPEN: ['دخول', 'Entrer', 'Enter'],
  CLOSED: ['أرسل ما بقي في هذا الجهاز', 'Envoyer ce qui reste sur cet appareil', 'Send what is left on this device'],
  RELEASED: ['عرض النتيجة', 'Voir mon résultat', 'Show my result'],
  closed: [
    'أُغلق هذا الاختبار. عد إلى هذا الرابط حين يعلن الأستاذ النتائج.',
    'L’épreuve est fermée. Reviens ici quand les résultats seront publiés.',
    'This exam is closed. Come back to this link when the results are out.',
  ],
  unsent: [
    'في هذا الجهاز أجوبة لم تُرسل. إن كانت لك فأدخل رمزك.',
    'Cet appareil garde des réponses non envoyées. Si elles sont à toi, saisis ton code.',
    'This device holds answers that were not sent. If they are yours, enter your code.',
  ],
});

@Component({
  selector: 'nq-door',
  imports: [Problem, TextDirection],
  host: { class: 'card mx-auto grid w-full max-w-md grid-cols-1 gap-4 p-6' },
  template: `
    <h1 [nqDir]="door().title">{{ door().title }}</h1>
    @if (door().stage === 'CLOSED') {
      <p>{{ t.closed }}</p>
    }
    @if (hasUnsent()) {
      <p class="banner doubt">{{ t.unsent }}</p>
    }
    @if (door().stage !== 'CLOSED' || hasUnsent()) {
      <form class="grid grid-cols-1 gap-4" autocomplete="off" (submit)="submit($event, box.value)">
        <label class="label">
          {{ byName() ? t.name : t.code }}
          <input
            #box
            class="field py-3 text-center text-xl"
            required
            maxlength="200"
            autocomplete="off"
            [dir]="byName() ? 'auto' : 'ltr'"
            [attr.inputmode]="byName() ? 'text' : 'numeric'"
          />
          @if (!byName()) {
            <span class="note">{{ t.codeNote }}</span>
          }
        </label>
        <nq-problem [of]="task" />
        <button class="btn btn-main btn-large" [disabled]="task.isBusy()">{{ t[door().stage] }}</button>
        @if (takesNames()) {
          <button
            type="button"
            class="btn btn-quiet underline"
            (click)="byName.set(!byName()); box.value = ''; box.focus()"
          >
            {{ byName() ? t.hasCode : t.noCode }}
          </button>
        }
      </form>
    }
  `,
})
export class DoorView {
  readonly door = input.required<Door>();
  readonly hasUnsent = input.required<boolean>();
  readonly enter = input.required<(identity: Identity) => Promise<unknown>>();
  protected readonly t = T;
  protected readonly task = new Task();
  protected readonly byName = signal(false);
  protected readonly takesNames = computed(() => this.door().allowsNames && this.door().stage === 'OPEN');

  protected submit(event: Event, typed: string): void {
    event.preventDefault();
    void this.task.run(() => this.enter()(this.byName() ? { name: typed } : { code: typed }));
  }
}
