import { Component, inject, signal } from '@angular/core';

import { COMMON } from '../language/common';
import { words } from '../language/language';
import { Api } from '../server/api';
import {
  ChangePasswordDocument,
  InviteAgainDocument,
  InviteTeacherDocument,
  Link,
  TeachersDocument,
} from '../server/generated';
import { Loaded, Task } from '../server/work';
import { Icon } from '../widgets/icon';
import { Notices } from '../widgets/notices';
import { Problem } from '../widgets/problem';
import { Asker } from './asker';
import { LinkDialog } from './link-dialog';
import { TeacherShell } from './teacher-shell';
import { TEACHER } from './words';

const T = words({
  change: ['تغيير كلمة المرور', 'Changer de mot de passe', 'Change password'],
  old: ['كلمة المرور الحالية', 'Mot de passe actuel', 'Present password'],
  new: ['كلمة المرور الجديدة', 'Nouveau mot de passe', 'New password'],
  changed: ['تغيّرت كلمة المرور.', 'Mot de passe changé.', 'Password changed.'],
  teachers: ['الأساتذة', 'Enseignants', 'Teachers'],
  invite: ['دعوة أستاذ', 'Inviter un enseignant', 'Invite a teacher'],
  invited: ['مدعو', 'Invité', 'Invited'],
  again: ['رابط جديد', 'Nouveau lien', 'New link'],
  once: [
    'أعط هذا الرابط للأستاذ ليختار كلمة مروره. يصلح مرة واحدة، لسبعة أيام.',
    'Donnez ce lien à l’enseignant pour qu’il choisisse son mot de passe. Il sert une fois, pendant sept jours.',
    'Give the teacher this link to choose a password. It works once, for seven days.',
  ],
});

@Component({
  imports: [Icon, LinkDialog, Problem],
  host: { class: 'page-narrow grid grid-cols-1 gap-4' },
  template: `
    <h1>{{ me()?.name }}</h1>
    <form #form class="card grid gap-4" (submit)="$event.preventDefault(); change(form, old.value, fresh.value)">
      <h2>{{ t.change }}</h2>
      <input hidden autocomplete="username" [value]="me()?.username" />
      <label class="label"
        >{{ t.old }}<input #old class="field" type="password" dir="ltr" required autocomplete="current-password"
      /></label>
      <label class="label"
        >{{ t.new
        }}<input
          #fresh
          class="field"
          type="password"
          dir="ltr"
          required
          minlength="10"
          autocomplete="new-password"
        /><span class="note">{{ w.passwordNote }}</span></label
      >
      <nq-problem [of]="task" />
      <button class="btn justify-self-start" [disabled]="task.isBusy()">{{ c.save }}</button>
    </form>
    @if (me()?.isAdmin) {
      <section class="card grid gap-2">
        <div class="row justify-between">
          <h2>{{ t.teachers }}</h2>
          <button class="btn btn-main" (click)="invite()"><nq-icon name="add" />{{ t.invite }}</button>
        </div>
        @for (teacher of teachers.value(); track teacher.id) {
          <div class="row min-h-12 border-t border-line pt-2">
            <bdi class="font-semibold">{{ teacher.name }}</bdi><bdi class="chip">{{
              teacher.username ?? t.invited
            }}</bdi>
            @if (!teacher.isAdmin) {
              <button class="btn ms-auto" (click)="inviteAgain(teacher.id)">{{ t.again }}</button>
            }
          </div>
        }
      </section>
    }
    @if (link(); as shown) {
      <nq-link-dialog [heading]="t.invite" [link]="shown" (closed)="link.set(null)"
        ><p>{{ t.once }}</p></nq-link-dialog
      >
    }
  `,
})
export class AccountPage {
  private readonly api = inject(Api);
  private readonly asker = inject(Asker);
  private readonly notices = inject(Notices);
  protected readonly c = COMMON;
  protected readonly w = TEACHER;
  protected readonly t = T;
  protected readonly me = inject(TeacherShell).me.value;
  protected readonly task = new Task();
  protected readonly link = signal<Link | null>(null);
  protected readonly teachers = new Loaded(async () =>
    this.me()?.isAdmin ? (await this.api.query(TeachersDocument, {})).teachers : [],
  );

  protected async change(form: HTMLFormElement, old: string, fresh: string): Promise<void> {
    if (await this.task.run(() => this.api.mutate(ChangePasswordDocument, { old, new: fresh }))) {
      form.reset();
      this.notices.show({ text: T.changed });
    }
  }

  protected invite(): void {
    this.asker.ask({
      heading: T.invite,
      confirm: TEACHER.create,
      field: { label: COMMON.name },
      action: async (name) => {
        const { inviteTeacher } = await this.api.mutate(InviteTeacherDocument, { name });
        await this.teachers.reload();
        this.link.set(inviteTeacher);
      },
    });
  }

  protected async inviteAgain(teacherId: number): Promise<void> {
    this.link.set((await this.api.mutate(InviteAgainDocument, { teacherId })).inviteAgain);
  }
}
