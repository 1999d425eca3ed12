import { Component, input } from '@angular/core';
import { RouterLink } from '@angular/router';

import { COMMON } from '../language/common';
import { LANGUAGES, Language, chooseLanguage, language, words } from '../language/language';

@Component({
  selector: 'nq-top-bar',
  imports: [RouterLink],
  template: `
    <header class="border-b border-line bg-white print:hidden">
      <div class="mx-auto flex max-w-7xl flex-wrap items-center gap-x-4 gap-y-1 px-4 py-2">
        <a [routerLink]="home()" class="flex items-center gap-2 text-xl font-semibold text-brand">
          <img src="icon.svg" alt="" width="34" height="34" />{{ c.nuqta }}
        </a>
        <ng-content />
        <select
          #choice
          class="ms-auto min-h-10 rounded-xl px-2 text-sm"
          [attr.aria-label]="t.language"
          (change)="choose(languages[choice.selectedIndex])"
        >
          @for (code of languages; track code) {
            <option [value]="code" [lang]="code" [selected]="code === language()">{{ names[code] }}</option>
          }
        </select>
        <ng-content select="[end]" />
      </div>
    </header>
  `,
})
export class TopBar {
  readonly home = input<string | null>('/');
  protected readonly c = COMMON;
  protected readonly t = words({ language: ['اللغة', 'Langue', 'Language'] });
  protected readonly languages = LANGUAGES;
  protected readonly names: Record<Language, string> = { ar: 'العربية', fr: 'Français', en: 'English' };
  protected readonly language = language;
  protected readonly choose = chooseLanguage;
}
