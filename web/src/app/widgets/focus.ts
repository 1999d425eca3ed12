import { Directive, ElementRef, afterNextRender, inject } from '@angular/core';

/** Takes the focus when it appears, so that a screen reader starts at the new content. */
@Directive({ selector: '[nqFocus]' })
export class FocusOnShow {
  constructor() {
    const element = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
    afterNextRender(() => {
      if (element.tabIndex < 0) element.tabIndex = -1;
      element.focus();
    });
  }
}
