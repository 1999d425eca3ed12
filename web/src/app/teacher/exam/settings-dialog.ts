import { Component, input, linkedSignal, output } from '@angular/core';

import { words } from '../../language/language';
import { TextDirection } from '../../language/text';
import { SettingsFragment } from '../../server/generated';
import { Dialog } from '../../widgets/dialog';
import { MODES } from '../words';
import { NumberField } from './number-field';

const T = words({
  title: ['العنوان', 'Titre', 'Title'],
  instructions: ['تعليمات للتلاميذ', 'Consignes', 'Instructions for pupils'],
  kind: ['النوع', 'Type', 'Kind'],
  REAL: [
    'لا يرى التلاميذ النقط والأجوبة إلا بعد أن تعلن النتائج.',
    'Notes et corrigés ne paraissent qu’à la publication.',
    'Marks and references show only after you release them.',
  ],
  PRACTICE: [
    'تلميح فوري بعد كل جواب، ومحاولات متعددة.',
    'Un indice immédiat, et plusieurs essais.',
    'Hints come at once, and pupils may try again.',
  ],
  PUBLIC: [
    'يظهر في الصفحة الأولى، ويرى كل زائر أجوبته الصحيحة.',
    'Sur la page d’accueil : tout visiteur voit les corrigés.',
    'On the front page, where any visitor sees its right answers.',
  ],
  names: [
    'يجوز الدخول بالاسم لمن ليس له رمز',
    'Autoriser l’entrée par le nom, sans code',
    'Let pupils without a code join by name',
  ],
  scale: ['المجموع من', 'Total sur', 'Total out of'],
});

@Component({
  selector: 'nq-settings-dialog',
  imports: [Dialog, NumberField, TextDirection],
  template: `
    <nq-dialog [heading]="heading()" [action]="act" (closed)="closed.emit()">
      <label class="label"
        >{{ t.title
        }}<input
          #title
          class="field"
          required
          [nqDir]="draft().title"
          [value]="draft().title"
          (input)="set({ title: title.value })"
      /></label>
      <label class="label"
        >{{ t.instructions
        }}<textarea
          #note
          class="field"
          [nqDir]="draft().instructions"
          [value]="draft().instructions"
          (input)="set({ instructions: note.value })"
        ></textarea>
      </label>
      <fieldset class="grid gap-2">
        <legend class="label mb-1">{{ t.kind }}</legend>
        @for (mode of modes; track mode) {
          <label class="option">
            <input type="radio" name="mode" [checked]="draft().mode === mode" (change)="set({ mode })" />
            <span class="text-sm font-semibold"
              >{{ names[mode] }}<span class="note block">{{ t[mode] }}</span></span
            >
          </label>
        }
      </fieldset>
      <label class="flex gap-2 text-sm"
        ><input
          #byName
          type="checkbox"
          [checked]="draft().allowsNames"
          (change)="set({ allowsNames: byName.checked })"
        />{{ t.names }}</label
      >
      <label class="label w-32"
        >{{ t.scale }}<input [nqNumber]="draft().scale" (nqNumberChange)="set({ scale: $event })"
      /></label>
    </nq-dialog>
  `,
})
export class SettingsDialog {
  readonly heading = input.required<string>();
  readonly settings = input<SettingsFragment>({
    title: '',
    instructions: '',
    mode: 'REAL',
    allowsNames: false,
    scale: 20,
  });
  readonly save = input.required<(settings: SettingsFragment) => Promise<unknown>>();
  readonly closed = output();
  protected readonly t = T;
  protected readonly names = MODES;
  protected readonly modes = ['REAL', 'PRACTICE', 'PUBLIC'] as const;
  protected readonly draft = linkedSignal(() => {
    const { title, instructions, mode, allowsNames, scale } = this.settings();
    return { title, instructions, mode, allowsNames, scale };
  });
  protected readonly act = () => this.save()(this.draft());

  protected set(change: Partial<SettingsFragment>): void {
    this.draft.update((draft) => ({ ...draft, ...change }));
  }
}
