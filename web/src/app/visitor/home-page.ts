import { Component, inject } from '@angular/core';
import { RouterLink } from '@angular/router';

import { words } from '../language/language';
import { FillPipe, TextDirection } from '../language/text';
import { Api } from '../server/api';
import { PublicExamsDocument } from '../server/generated';
import { Loaded } from '../server/work';
import { Icon } from '../widgets/icon';
import { Waiting } from '../widgets/problem';
import { TopBar } from '../widgets/top-bar';

const T = words({
  teachers: ['فضاء الأستاذ', 'Espace enseignant', 'For teachers'],
  headline: [
    'لكل جواب نقطة، ولكل تلميذ ملاحظة',
    'Une note pour chaque réponse, un retour pour chaque élève',
    'A mark for every answer, feedback for every pupil',
  ],
  lead: [
    'مساعد للتصحيح بالعربية والفرنسية والإنجليزية، يعمل على حاسوب المدرسة.',
    'Un assistant de correction en arabe, français et anglais, sur l’ordinateur de l’école.',
    'A marking assistant for Arabic, French and English, on the school’s own computer.',
  ],
  start: ['ابدأ الاختبار', 'Commencer le test', 'Start the test'],
  size: ['عدد الأسئلة: {0} · دون حساب', 'Questions : {0} · sans compte', 'Questions: {0} · no account needed'],
  pupils: [
    'هل أنت تلميذ؟ افتح الرابط الذي أعطاك أستاذك، أو امسح رمز QR.',
    'Tu es élève ? Ouvre le lien de ton enseignant, ou scanne son code QR.',
    'Are you a pupil? Open your teacher’s link, or scan its QR code.',
  ],
  check: ['الكلمة الأخيرة للأستاذ', 'L’enseignant a le dernier mot', 'The teacher has the last word'],
  checkText: [
    'نقطته لا تتغير، ومنها يتعلم البرنامج. وما يشك فيه يُحال إليه.',
    'Ses notes restent, et Nuqta en apprend. Les cas douteux lui reviennent.',
    'Their marks always stand, and Nuqta learns from them. What is in doubt goes to them.',
  ],
  note: ['ملاحظة تفيد التلميذ', 'Un retour utile', 'Feedback that teaches'],
  noteText: [
    'ما أصاب فيه، وما فاته، وما اختلط عليه، مظللا في جوابه.',
    'Ce qui est juste, ce qui manque, ce qui est confondu, surligné dans la réponse.',
    'What was right, missed or mixed up, highlighted in the answer.',
  ],
  lock: ['الأجوبة تبقى في المدرسة', 'Les copies restent à l’école', 'Answers stay in the school'],
  lockText: [
    'لا يغادر أي جواب هذا الحاسوب، ولا حاجة إلى الإنترنت.',
    'Aucune réponse ne quitte cet ordinateur, et Internet n’est pas nécessaire.',
    'No answer leaves this computer, and it needs no internet.',
  ],
});

@Component({
  imports: [FillPipe, Icon, RouterLink, TextDirection, TopBar, Waiting],
  template: `
    <nq-top-bar
      ><a end routerLink="/teacher" class="btn">{{ t.teachers }}</a></nq-top-bar
    >
    <main>
      <div class="bg-brand px-4 pt-14 pb-24 text-center text-white">
        <div class="mx-auto mb-6 size-6 rotate-45 bg-dot" aria-hidden="true"></div>
        <h1 class="mx-auto max-w-3xl text-3xl leading-snug sm:text-5xl">{{ t.headline }}</h1>
        <p class="mx-auto mt-4 max-w-2xl text-lg">{{ t.lead }}</p>
      </div>
      <div class="page-narrow -mt-20 grid grid-cols-1 gap-4">
        @for (exam of exams.value(); track exam.id) {
          <section class="card row justify-between gap-4 p-6 shadow-md">
            <div>
              <h2 class="text-xl" [id]="'exam-' + exam.id" [nqDir]="exam.paper.title">{{ exam.paper.title }}</h2>
              <p class="note">{{ t.size | fill: exam.paper.questions.length }}</p>
            </div>
            <a
              class="btn btn-main btn-large"
              [routerLink]="['/try', exam.id]"
              [attr.aria-describedby]="'exam-' + exam.id"
              >{{ t.start }}</a
            >
          </section>
        }
        <p class="card note text-center">{{ t.pupils }}</p>
        <nq-waiting [for]="exams" />
      </div>
      <div class="page grid max-w-5xl gap-8 sm:grid-cols-3">
        @for (point of points; track point[0]) {
          <section class="grid content-start justify-items-center gap-2 text-center">
            <span class="calm grid size-12 place-content-center rounded-2xl text-xl"
              ><nq-icon [name]="point[0]"
            /></span>
            <h2>{{ t[point[0]] }}</h2>
            <p class="note">{{ t[point[1]] }}</p>
          </section>
        }
      </div>
    </main>
  `,
})
export class HomePage {
  private readonly api = inject(Api);
  protected readonly t = T;
  protected readonly points = [
    ['check', 'checkText'],
    ['note', 'noteText'],
    ['lock', 'lockText'],
  ] as const;
  protected readonly exams = new Loaded(async () => (await this.api.query(PublicExamsDocument, {})).publicExams);
}
