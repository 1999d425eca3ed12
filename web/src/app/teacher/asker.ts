import { Component, Injectable, inject, signal } from '@angular/core';

import { words } from '../language/language';
import { fill } from '../language/text';
import { Api } from '../server/api';
import { ItemKind, SetDeletedDocument } from '../server/generated';
import { Dialog } from '../widgets/dialog';
import { Notices } from '../widgets/notices';

interface Ask {
  heading: string;
  lines?: string[];
  confirm?: string;
  field?: { label: string; value?: string; isLong?: boolean };
  action: (typed: string) => Promise<unknown>;
}

const T = words({ deleted: ['حُذف «{0}».', '« {0} » est dans la corbeille.', 'Deleted “{0}”.'] });

/** The small dialogs of the teacher's pages: a confirmation, or one thing to type. */
@Injectable({ providedIn: 'root' })
export class Asker {
  readonly current = signal<Ask | null>(null);
  private readonly api = inject(Api);
  private readonly notices = inject(Notices);

  ask(ask: Ask): void {
    this.current.set(ask);
  }

  /** Nothing is asked, because there is a way back. */
  async delete(kind: ItemKind, itemId: number, name: string, refresh: () => Promise<unknown>): Promise<void> {
    const set = async (isDeleted: boolean) => {
      await this.api.mutate(SetDeletedDocument, { kind, itemId, isDeleted });
      await refresh();
    };
    await set(true);
    this.notices.show({ text: fill(T.deleted, name.slice(0, 60)), undo: () => set(false) });
  }
}

@Component({
  selector: 'nq-asker',
  imports: [Dialog],
  template: `
    @if (current(); as ask) {
      <nq-dialog
        [heading]="ask.heading"
        [confirm]="ask.confirm"
        [action]="act"
        (closed)="typed = null; current.set(null)"
      >
        @for (line of ask.lines; track $index) {
          <p>{{ line }}</p>
        }
        @if (ask.field; as field) {
          <label class="label" for="asked">{{ field.label }}</label>
          @if (field.isLong) {
            <textarea
              #box
              id="asked"
              class="field -mt-3 max-h-80 min-h-32"
              dir="auto"
              [value]="field.value ?? ''"
              (input)="typed = box.value"
            ></textarea>
          } @else {
            <input
              #box
              id="asked"
              class="field -mt-3"
              dir="auto"
              required
              [value]="field.value ?? ''"
              (input)="typed = box.value"
            />
          }
        }
      </nq-dialog>
    }
  `,
})
export class AskerDialog {
  protected readonly current = inject(Asker).current;
  protected typed: string | null = null;
  protected readonly act = async () => this.current()?.action(this.typed ?? this.current()?.field?.value ?? '');
}
