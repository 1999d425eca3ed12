import { Component, input } from '@angular/core';

import { words } from '../../language/language';
import { FillPipe } from '../../language/text';
import { Note, NoteKind } from '../../server/generated';

/** The other kinds are the command line's. */
const NOTES: Partial<Record<NoteKind, string>> = words({
  UNSUPPORTED: [
    '{0}: تُرك، فنوعه ({1}) غير مدعوم.',
    '{0} : écartée, le type {1} n’est pas pris en charge.',
    '{0}: left out, since the type {1} is not supported.',
  ],
  UNUSABLE: ['{0}: تُرك. {1}', '{0} : écartée. {1}', '{0}: left out. {1}'],
  PARTIAL_CREDIT: [
    '{0}: تُركت الأجوبة التي تنال جزءا من النقطة ({1}).',
    '{0} : les réponses à points partiels sont écartées ({1}).',
    '{0}: answers worth part of the points are left out ({1}).',
  ],
  MEDIA_LOST: [
    '{0}: تُركت صورة أو صوت أو رابط.',
    '{0} : une image, un son ou un lien est écarté.',
    '{0}: a picture, sound or link is left out.',
  ],
  QUESTION_VARIES: [
    'يختلف سؤال العمود «{0}» من تلميذ إلى آخر.',
    'La colonne « {0} » répond à des questions différentes selon l’élève.',
    'The column “{0}” answers different questions for different pupils.',
  ],
});

@Component({
  selector: 'nq-notes',
  imports: [FillPipe],
  host: { class: 'contents' },
  template: `
    @if (of().length) {
      <ul class="banner doubt grid max-h-48 grid-cols-1 gap-1 overflow-y-auto" tabindex="0">
        @for (note of of(); track $index) {
          <li class="written">{{ notes[note.kind] ?? '{0} {1}' | fill: note.subject : note.detail }}</li>
        }
      </ul>
    }
  `,
})
export class Notes {
  readonly of = input.required<Note[]>();
  protected readonly notes = NOTES;
}
