import { Component, effect } from '@angular/core';
import { RouterOutlet } from '@angular/router';

import { COMMON } from './language/common';
import { language } from './language/language';
import { NoticeList } from './widgets/notices';

@Component({
  selector: 'nq-root',
  imports: [RouterOutlet, NoticeList],
  template: '<router-outlet /><nq-notice-list />',
})
export class Root {
  constructor() {
    effect(() => {
      document.documentElement.lang = language();
      document.documentElement.dir = language() === 'ar' ? 'rtl' : 'ltr';
      document.title = COMMON.nuqta;
    });
  }
}
