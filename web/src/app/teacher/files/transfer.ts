import { Component, input, output, signal } from '@angular/core';

import { words } from '../../language/language';
import { FileInput } from '../../server/generated';
import { Refusal } from '../../server/refusal';
import { Icon } from '../../widgets/icon';

const LARGEST_FILE = 20 * 2 ** 20;
export const TABLES = '.csv,.tsv,.txt,.xlsx,.xls,.ods,.zip';

export function saveFile({ name, base64 }: FileInput): void {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0))]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A place to drop a file, or pick one. The input itself covers it, and takes the drop. */
@Component({
  selector: 'nq-file-drop',
  imports: [Icon],
  host: { class: 'block' },
  template: `
    <label
      class="relative outline-brand has-focus-visible:outline-2"
      [class]="
        note()
          ? 'grid h-full content-center justify-items-center gap-1 rounded-2xl border-2 border-dashed border-stone-400 p-6 text-center font-semibold hover:bg-brand-soft'
          : 'btn'
      "
      [class.bg-brand-soft]="isOver()"
    >
      <nq-icon name="upload" [class]="note() ? 'text-2xl text-brand' : ''" />{{ label() }}
      @if (note()) {
        <span class="note">{{ note() }}</span>
        <span class="note text-xs">{{ t.drop }}</span>
      }
      <input
        #box
        type="file"
        class="absolute inset-0 size-full cursor-pointer opacity-0 file:cursor-pointer"
        [accept]="accept()"
        (dragenter)="isOver.set(true)"
        (dragleave)="isOver.set(false)"
        (change)="read(box)"
      />
    </label>
  `,
})
export class FileDrop {
  readonly label = input.required<string>();
  readonly note = input('');
  readonly accept = input(TABLES);
  readonly picked = output<FileInput>();
  protected readonly isOver = signal(false);
  protected readonly t = words({
    drop: [
      'أفلت الملف هنا، أو انقر لاختياره',
      'Déposez le fichier ici, ou cliquez',
      'Drop the file here, or click to pick it',
    ],
  });

  protected read(box: HTMLInputElement): void {
    const [file, reader] = [box.files?.[0], new FileReader()];
    box.value = ''; // so that the same file, once corrected, can be picked again
    this.isOver.set(false);
    if (!file) return;
    if (file.size > LARGEST_FILE) throw new Refusal({ code: 'BAD_FILE', fault: 'TOO_LARGE' });
    reader.onload = () => this.picked.emit({ name: file.name, base64: String(reader.result).split(',')[1] ?? '' });
    reader.onerror = () => reportError(new Refusal({ code: 'BAD_FILE', fault: 'UNREADABLE' }));
    reader.readAsDataURL(file);
  }
}
