import { Component, computed, inject } from '@angular/core';
import { RouterLink, RouterLinkActive, RouterOutlet } from '@angular/router';

import { words } from '../language/language';
import { Api } from '../server/api';
import { MeDocument, SignInDocument, SignOutDocument } from '../server/generated';
import { Loaded, Task } from '../server/work';
import { Problem, Waiting } from '../widgets/problem';
import { TopBar } from '../widgets/top-bar';
import { AskerDialog } from './asker';
import { TEACHER } from './words';

const T = words({
  signIn: ['دخول', 'Se connecter', 'Sign in'],
  heading: ['فضاء الأستاذ', 'Espace enseignant', 'For teachers'],
  signOut: ['خروج', 'Se déconnecter', 'Sign out'],
  pages: ['الصفحات', 'Pages', 'Pages'],
  first: [
    'أول مرة؟ افتح الرابط الذي ظهر في نافذة تشغيل «نقطة»، أو اطلب دعوة من صاحب الحساب الأول.',
    'Première fois ? Ouvrez le lien affiché dans le terminal de Nuqta, ou demandez une invitation.',
    'First time? Open the link in Nuqta’s terminal, or ask the first account for an invitation.',
  ],
});

/** When a session ends, the page is only hidden, so nothing that was being typed is lost. */
@Component({
  imports: [AskerDialog, Problem, RouterLink, RouterLinkActive, RouterOutlet, TopBar, Waiting],
  template: `
    <nq-top-bar [home]="isSignedIn() ? '/teacher' : '/'">
      @if (isSignedIn()) {
        <nav class="order-last flex w-full overflow-x-auto sm:order-none sm:w-auto" [attr.aria-label]="t.pages">
          @for (page of pages; track page) {
            <a class="tab" [routerLink]="page" routerLinkActive ariaCurrentWhenActive="page">{{ w[page] }}</a>
          }
        </nav>
      }
      @if (isSignedIn()) {
        <button end class="btn btn-quiet" (click)="signOut()">{{ t.signOut }}</button>
      }
    </nq-top-bar>
    <main>
      <nq-waiting [for]="me" />
      @if (me.value() !== undefined && !isSignedIn()) {
        <div class="page">
          <form
            class="card mx-auto mt-8 grid max-w-md gap-4 p-6"
            (submit)="$event.preventDefault(); signIn(username.value, password.value)"
          >
            <h1>{{ t.heading }}</h1>
            <label class="label"
              >{{ w.username
              }}<input #username class="field" dir="auto" required autocomplete="username" autocapitalize="none"
            /></label>
            <label class="label"
              >{{ w.password
              }}<input #password class="field" type="password" dir="ltr" required autocomplete="current-password"
            /></label>
            <nq-problem [of]="task" />
            <button class="btn btn-main btn-large" [disabled]="task.isBusy()">{{ t.signIn }}</button>
            <p class="note">{{ t.first }}</p>
          </form>
        </div>
      }
      @if (me.value()) {
        <div [hidden]="!isSignedIn()"><router-outlet /></div>
        <nq-asker />
      }
    </main>
  `,
})
export class TeacherShell {
  private readonly api = inject(Api);
  readonly me = new Loaded(async () => (await this.api.query(MeDocument, {})).me);
  protected readonly t = T;
  protected readonly w = TEACHER;
  protected readonly pages = ['exams', 'classes', 'tashkeel', 'trash', 'account'] as const;
  protected readonly task = new Task();
  protected readonly isSignedIn = computed(() => !!this.me.value() && !this.api.isSignedOut());

  protected signIn(username: string, password: string): Promise<boolean> {
    return this.task.run(async () => {
      const earlier = this.me.value();
      await this.api.mutate(SignInDocument, { username, password });
      await this.me.reload();
      if (earlier && earlier.id !== this.me.value()?.id) location.assign('/teacher');
      else this.api.isSignedOut.set(false);
    });
  }

  protected async signOut(): Promise<void> {
    await this.api.mutate(SignOutDocument, {});
    location.assign('/');
  }
}
