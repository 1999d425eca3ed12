import { Component, inject, input, output, viewChild } from '@angular/core';

import { Api } from '../../server/api';
import { FileInput, ImportClassListDocument, PreviewClassListDocument } from '../../server/generated';
import { Loaded } from '../../server/work';
import { Dialog } from '../../widgets/dialog';
import { Waiting } from '../../widgets/problem';
import { TEACHER } from '../words';
import { RowChoices } from './row-choices';

@Component({
  selector: 'nq-class-list-dialog',
  imports: [Dialog, RowChoices, Waiting],
  template: `
    <nq-dialog
      [heading]="preview.value()?.className ?? file().name"
      [confirm]="w.import"
      [action]="confirm"
      [isWide]="true"
      [isBlocked]="!preview.value() || !!rows()?.unsettled()"
      (closed)="closed.emit()"
    >
      <nq-waiting [for]="preview" />
      @if (preview.value(); as preview) {
        <nq-row-choices [rows]="preview.rows" [pupils]="preview.pupils" />
      }
    </nq-dialog>
  `,
})
export class ClassListDialog {
  readonly file = input.required<FileInput>();
  readonly classId = input<number | null>(null);
  readonly imported = output<number>();
  readonly closed = output();
  private readonly api = inject(Api);
  protected readonly w = TEACHER;
  protected readonly rows = viewChild(RowChoices);
  protected readonly preview = new Loaded(
    async () =>
      (await this.api.query(PreviewClassListDocument, { file: this.file(), classId: this.classId() })).previewClassList,
  );
  protected readonly confirm = async () => {
    const choices = { file: this.file(), classId: this.classId(), rows: this.rows()?.chosen() ?? [] };
    this.imported.emit((await this.api.mutate(ImportClassListDocument, choices)).importClassList);
  };
}
