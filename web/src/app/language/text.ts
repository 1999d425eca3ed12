import { Directive, Injectable, Pipe, PipeTransform, computed, inject, input, signal } from '@angular/core';

import { locale } from './language';
import { showNumber } from './numbers';

export type Direction = 'rtl' | 'ltr';

/** The direction of the exam on the page, for text that does not show its own. */
@Injectable()
export class ExamDirection {
  private readonly source = signal<() => { text: string }[] | undefined>(() => undefined);
  readonly value = computed(() => directionOf((this.source()() ?? []).map((question) => question.text).join(' ')));

  follow(questions: () => { text: string }[] | undefined): void {
    this.source.set(questions);
  }
}

/** By the share of Arabic words, since an Arabic sentence may well start with a Latin name. */
export function directionOf(text: string, usual: Direction | null = null): Direction | null {
  const all = text.slice(0, 2000).match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
  const arabic = all.filter((word) => /\p{Script=Arabic}/u.test(word)).length;
  if (!all.length) return /\d\s*[-+×*/=<>−]\s*\d|^\s*[-−]\d/.test(text) ? 'ltr' : usual;
  return (arabic && usual === 'rtl') || arabic * (usual ? 2 : 3) >= all.length ? 'rtl' : 'ltr';
}

/** The same count as the server's: runs between white space that hold a letter or a digit. */
export function countWords(text: string): number {
  return text.split(/\p{White_Space}+/u).filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
}

/** Puts values in place of {0}, {1}…, each kept from turning the sentence around it. */
export function fill(template: string, ...values: (string | number | null)[]): string {
  return template.replace(/\{(\d)\}/g, (_, at: string) => {
    const value = values[Number(at)];
    return typeof value === 'string' ? `\u2068${value}\u2069` : showNumber(value);
  });
}

@Directive({ selector: '[nqDir]', host: { '[attr.dir]': 'direction()' } })
export class TextDirection {
  readonly nqDir = input.required<string>();
  private readonly usual = inject(ExamDirection, { optional: true });
  protected readonly direction = computed(() => directionOf(this.nqDir(), this.usual?.value()));
}

@Pipe({ name: 'fill' })
export class FillPipe implements PipeTransform {
  transform = fill;
}

@Pipe({ name: 'num', pure: false })
export class NumberPipe implements PipeTransform {
  transform = showNumber;
}

@Pipe({ name: 'moment', pure: false })
export class MomentPipe implements PipeTransform {
  transform(iso: string): string {
    return new Date(iso).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'medium' });
  }
}

/** A personal code, in threes. */
@Pipe({ name: 'code' })
export class CodePipe implements PipeTransform {
  transform(code: string): string {
    return code.replace(/\d{3}(?=\d)/g, '$& ');
  }
}
