import { Component, input, output, signal } from '@angular/core';

import { words } from '../language/language';
import { Link } from '../server/generated';
import { Dialog } from '../widgets/dialog';
import { Icon } from '../widgets/icon';

@Component({
  selector: 'nq-link-dialog',
  imports: [Dialog, Icon],
  template: `
    <nq-dialog [heading]="heading()" (closed)="closed.emit()">
      <img [src]="link().qrCode" [alt]="t.qr" class="mx-auto size-72 max-w-full" />
      <div class="flex gap-2">
        <input
          #box
          class="field text-center font-semibold"
          dir="ltr"
          readonly
          [attr.aria-label]="t.link"
          [value]="link().url"
        />
        <button type="button" class="btn shrink-0" (click)="copy(box)">
          <nq-icon [name]="isCopied() ? 'check' : 'copy'" />{{ t.copy }}
        </button>
      </div>
      <ng-content />
      @if (isLoopback.test(link().url)) {
        <p class="banner doubt">
          {{ t.loopback }} <code dir="ltr" class="inline-block font-semibold">nuqta serve --lan</code>
        </p>
      }
    </nq-dialog>
  `,
})
export class LinkDialog {
  readonly heading = input.required<string>();
  readonly link = input.required<Link>();
  readonly closed = output();
  protected readonly t = words({
    qr: ['رمز QR للرابط', 'Code QR du lien', 'The link’s QR code'],
    link: ['الرابط', 'Lien', 'Link'],
    copy: ['نسخ', 'Copier', 'Copy'],
    loopback: [
      'لا يعمل هذا الرابط إلا على هذا الحاسوب. لتصل إليه الهواتف شغّل:',
      'Ce lien ne marche que sur cet ordinateur. Pour les téléphones, lancez :',
      'This link works only on this computer. For phones, run:',
    ],
  });
  protected readonly isLoopback = /\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/;
  protected readonly isCopied = signal(false);

  /** The Clipboard API needs HTTPS, which a classroom does not have. */
  protected copy(box: HTMLInputElement): void {
    box.select();
    this.isCopied.set(document.execCommand('copy'));
  }
}
