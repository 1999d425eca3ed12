import { Component, inject, signal } from '@angular/core';

import { words } from '../../language/language';
import { Icon } from '../../widgets/icon';
import { Notices } from '../../widgets/notices';
import { TEACHER } from '../words';
import { VowelCheck } from './vowel-check';

const T = words({
  text: ['النص', 'Texte arabe', 'Arabic text'],
  note: [
    'تبقى الحركات التي تكتبها، ويستعين بها البرنامج.',
    'Les voyelles que vous tapez restent, et servent d’indices.',
    'Marks that you type are kept, and used as hints.',
  ],
  copy: ['نسخ', 'Copier', 'Copy'],
  copied: ['نُسخ النص.', 'Texte copié.', 'Copied.'],
});

@Component({
  imports: [Icon, VowelCheck],
  host: { class: 'page grid max-w-4xl grid-cols-1 gap-4' },
  template: `
    <h1>{{ w.tashkeel }}</h1>
    <form class="card grid grid-cols-1 gap-3" (submit)="$event.preventDefault(); text.set(box.value)">
      <label class="label"
        >{{ t.text }}<textarea #box class="field max-h-60 min-h-24 text-lg" dir="rtl" required></textarea>
      </label>
      <div class="row justify-between">
        <p class="note">{{ t.note }}</p>
        <button class="btn btn-main">{{ w.addMarks }}</button>
      </div>
    </form>
    @if (text(); as text) {
      <section class="card grid grid-cols-1 gap-3">
        <nq-vowel-check #check [text]="text" />
        <button class="btn justify-self-end" [disabled]="!check.result()" (click)="copy(check.result())">
          <nq-icon name="copy" />{{ t.copy }}
        </button>
      </section>
    }
  `,
})
export class TashkeelPage {
  private readonly notices = inject(Notices);
  protected readonly w = TEACHER;
  protected readonly t = T;
  protected readonly text = signal('');

  /** The Clipboard API needs HTTPS, which a classroom does not have. */
  protected copy(text: string): void {
    const fill = (event: ClipboardEvent) => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    };
    document.addEventListener('copy', fill, { once: true });
    if (document.execCommand('copy')) this.notices.show({ text: T.copied });
  }
}
