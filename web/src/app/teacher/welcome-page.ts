import { Component, inject } from '@angular/core';
import { Router } from '@angular/router';

import { COMMON } from '../language/common';
import { words } from '../language/language';
import { Api } from '../server/api';
import { AcceptInvitationDocument, InvitedDocument } from '../server/generated';
import { Loaded, Task } from '../server/work';
import { Problem, Waiting } from '../widgets/problem';
import { TopBar } from '../widgets/top-bar';
import { TEACHER } from './words';

@Component({
  imports: [Problem, TopBar, Waiting],
  template: `
    <nq-top-bar />
    <main class="page">
      <nq-waiting [for]="invited" />
      @if (invited.value(); as invited) {
        <form
          class="card mx-auto mt-8 grid max-w-md gap-4 p-6"
          (submit)="$event.preventDefault(); accept(name.value, username.value, password.value)"
        >
          <h1>{{ t.welcome }}</h1>
          <p class="note">{{ invited.isAdmin ? t.first : t.choose }}</p>
          <label class="label"
            >{{ c.name }}<input #name class="field" dir="auto" required autocomplete="name" [value]="invited.name"
          /></label>
          <label class="label"
            >{{ w.username
            }}<input
              #username
              class="field"
              dir="auto"
              required
              autocomplete="username"
              autocapitalize="none"
              [value]="invited.username ?? ''"
          /></label>
          <label class="label"
            >{{ w.password
            }}<input
              #password
              class="field"
              [type]="shows.checked ? 'text' : 'password'"
              dir="ltr"
              required
              minlength="10"
              autocomplete="new-password"
            /><span class="note">{{ w.passwordNote }}</span></label
          >
          <label class="row text-sm"><input #shows type="checkbox" (change)="password.focus()" />{{ t.show }}</label>
          <nq-problem [of]="task" />
          <button class="btn btn-main btn-large" [disabled]="task.isBusy()">{{ t.start }}</button>
        </form>
      }
    </main>
  `,
})
export class WelcomePage {
  private readonly api = inject(Api);
  private readonly router = inject(Router);
  private readonly token = location.hash.slice(1);
  protected readonly c = COMMON;
  protected readonly w = TEACHER;
  protected readonly t = words({
    welcome: ['مرحبا بك في «نقطة»', 'Bienvenue dans Nuqta', 'Welcome to Nuqta'],
    first: [
      'هذا هو الحساب الأول، ومنه تدعو بقية الأساتذة.',
      'Ce premier compte pourra inviter les autres enseignants.',
      'This first account can invite other teachers.',
    ],
    choose: [
      'اختر اسم مستخدم وكلمة مرور.',
      'Choisissez un identifiant et un mot de passe.',
      'Choose a user name and a password.',
    ],
    show: ['أظهر ما أكتب', 'Afficher la saisie', 'Show what I type'],
    start: ['احفظ وابدأ', 'Enregistrer et commencer', 'Save and start'],
  });
  protected readonly task = new Task();
  protected readonly invited = new Loaded(
    async () => (await this.api.query(InvitedDocument, { token: this.token })).invited,
  );

  protected accept(name: string, username: string, password: string): Promise<boolean> {
    return this.task.run(async () => {
      await this.api.mutate(AcceptInvitationDocument, { token: this.token, name, username, password });
      await this.router.navigate(['/teacher'], { replaceUrl: true });
    });
  }
}
