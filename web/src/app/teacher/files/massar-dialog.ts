import { Component, computed, inject, input, linkedSignal, output, signal, viewChild } from '@angular/core';

import { words } from '../../language/language';
import { FillPipe } from '../../language/text';
import { Api } from '../../server/api';
import { FileInput, FillMassarDocument, MassarColumn, PreviewMassarDocument } from '../../server/generated';
import { asRefusal } from '../../server/refusal';
import { Loaded } from '../../server/work';
import { Dialog } from '../../widgets/dialog';
import { Waiting } from '../../widgets/problem';
import { NumberField } from '../exam/number-field';
import { RowChoices } from './row-choices';
import { saveFile } from './transfer';

const T = words({
  fill: ['املأ ونزّل', 'Remplir et télécharger', 'Fill in and download'],
  column: ['العمود الذي يُملأ', 'Colonne à remplir', 'The column to fill in'],
  filled: ['خانات مملوءة: {0}', 'Cases remplies : {0}', 'Filled cells: {0}'],
  maximum: ['النقطة من', 'Note sur', 'Marks out of'],
  rounding: [
    'تُقرَّب النقط إلى أقرب ربع. خانة الغائب تبقى كما هي.',
    'Les notes sont arrondies au quart. La case d’un absent reste telle quelle.',
    'Marks are rounded to a quarter. An absent pupil’s cell stays as it is.',
  ],
  missing: [
    'لهم نقطة ولا سطر لهم في الملف: {0}',
    'Ont une note, mais pas de ligne dans le fichier : {0}',
    'These have a mark, and no row in the file: {0}',
  ],
  overwrite: ['اكتب نقطي فوق ما في العمود', 'Remplacer par mes notes', 'Write my marks over them'],
});

@Component({
  selector: 'nq-massar-dialog',
  imports: [Dialog, FillPipe, NumberField, RowChoices, Waiting],
  template: `
    <nq-dialog
      [heading]="preview.value()?.className || file().name"
      [confirm]="t.fill"
      [action]="fill"
      [isWide]="true"
      [isBlocked]="!column() || !!rows()?.unsettled()"
      (closed)="closed.emit()"
    >
      <nq-waiting [for]="preview" />
      @if (preview.value(); as preview) {
        <fieldset class="row">
          <legend class="label mb-1">{{ t.column }}</legend>
          @for (own of preview.columns; track own.number) {
            <label class="option text-sm">
              <input type="radio" name="column" [checked]="own === column()" (change)="column.set(own)" />
              <span
                ><bdi class="font-semibold">{{ own.title || own.number }}</bdi
                ><span class="note block text-xs">{{ t.filled | fill: own.filled }}</span></span
              >
            </label>
          }
        </fieldset>
        <div class="row items-end gap-4">
          <label class="label w-28"
            >{{ t.maximum
            }}<input [readOnly]="!!column()?.maximum" [nqNumber]="maximum()" (nqNumberChange)="maximum.set($event)"
          /></label>
          <p class="note flex-1">{{ t.rounding }}</p>
        </div>
        <nq-row-choices [rows]="preview.rows" [pupils]="preview.pupils" [allowsNew]="false" />
        @if (missing(); as names) {
          <p class="banner doubt">{{ t.missing | fill: names }}</p>
        }
        @if (clash() === column()) {
          <label class="option text-sm font-semibold"
            ><input #box type="checkbox" (change)="overwrites.set(box.checked)" />{{ t.overwrite }}</label
          >
        }
      }
    </nq-dialog>
  `,
})
export class MassarDialog {
  readonly file = input.required<FileInput>();
  readonly sittingId = input.required<number>();
  readonly closed = output();
  private readonly api = inject(Api);
  protected readonly t = T;
  protected readonly rows = viewChild(RowChoices);
  protected readonly preview = new Loaded(
    async () =>
      (await this.api.query(PreviewMassarDocument, { sittingId: this.sittingId(), file: this.file() })).previewMassar,
  );
  protected readonly column = linkedSignal(() => {
    const columns = this.preview.value()?.columns;
    return columns?.length === 1 ? columns[0] : undefined;
  });
  protected readonly maximum = linkedSignal(() => this.column()?.maximum ?? 20);
  protected readonly clash = signal<MassarColumn | null>(null);
  protected readonly overwrites = linkedSignal({ source: this.column, computation: () => false });
  protected readonly missing = computed(() => {
    const { pupils = [], absentIds = [] } = this.preview.value() ?? {};
    const placed = new Set([
      ...absentIds,
      ...(this.rows()
        ?.chosen()
        .map(({ pupilId }) => pupilId) ?? []),
    ]);
    return pupils
      .filter(({ id }) => !placed.has(id))
      .map(({ name }) => name)
      .join(' · ');
  });

  protected readonly fill = async () => {
    const [column, rows] = [this.column(), this.rows()?.chosen() ?? []];
    if (!column) return;
    const choices = { column: column.number, maximum: this.maximum(), rows, overwrites: this.overwrites() };
    try {
      saveFile(
        (await this.api.query(FillMassarDocument, { sittingId: this.sittingId(), file: this.file(), ...choices }))
          .fillMassar,
      );
    } catch (error) {
      if (asRefusal(error).code === 'WOULD_OVERWRITE') this.clash.set(column);
      throw error;
    }
  };
}
