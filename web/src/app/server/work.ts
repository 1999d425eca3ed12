import { effect, signal, untracked } from '@angular/core';

import { Refusal, asRefusal } from './refusal';

/** Something that the user asks for, one run at a time, with its refusal kept to show beside the form. */
export class Task {
  readonly isBusy = signal(false);
  readonly problem = signal<Refusal | null>(null);

  async run(work: () => Promise<unknown>): Promise<boolean> {
    if (this.isBusy()) return false;
    this.isBusy.set(true);
    this.problem.set(null);
    try {
      await work();
      return true;
    } catch (error) {
      this.problem.set(asRefusal(error));
      return false;
    } finally {
      this.isBusy.set(false);
    }
  }
}

/** Data that is fetched again when a signal read by `fetch` changes. The last value stays until a newer one comes. */
export class Loaded<T> {
  readonly value = signal<T | undefined>(undefined);
  readonly problem = signal<Refusal | null>(null);
  private started = 0;
  private shown = 0;

  constructor(private readonly fetch: () => Promise<T>) {
    effect(() => void this.show(fetch()));
  }

  reload(): Promise<void> {
    return this.show(untracked(this.fetch));
  }

  private async show(request: Promise<T>): Promise<void> {
    const turn = ++this.started;
    try {
      const value = await request;
      if (turn < this.shown) return;
      this.shown = turn;
      this.value.set(value);
      this.problem.set(null);
    } catch (error) {
      if (turn > this.shown) this.problem.set(asRefusal(error));
    }
  }
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
