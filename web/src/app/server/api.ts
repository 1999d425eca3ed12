import { HttpClient, HttpErrorResponse } from '@angular/common/http';
import { Injectable, inject, signal } from '@angular/core';
import { CombinedGraphQLErrors, OperationVariables, ServerError } from '@apollo/client';
import { TypedDocumentNode } from '@graphql-typed-document-node/core';
import { Apollo } from 'apollo-angular';
import { Observable, firstValueFrom, map, timeout } from 'rxjs';

import { Details, Refusal } from './refusal';

const PATIENCE_MS = 300_000;

/** Nothing is cached: a shared phone must keep nothing, and marks change under the page. */
@Injectable({ providedIn: 'root' })
export class Api {
  readonly isSignedOut = signal(false);
  private readonly apollo = inject(Apollo);
  private readonly http = inject(HttpClient);

  query<Data, Variables>(query: TypedDocumentNode<Data, Variables>, variables: NoInfer<Variables>): Promise<Data> {
    const options = { query, ...optionsFor(variables as OperationVariables) };
    return this.awaited(this.apollo.query(options).pipe(map((result) => result.data as Data)), PATIENCE_MS);
  }

  mutate<Data, Variables>(
    mutation: TypedDocumentNode<Data, Variables>,
    variables: NoInfer<Variables>,
    patienceMs = PATIENCE_MS,
  ): Promise<Data> {
    const options = { mutation, ...optionsFor(variables as OperationVariables) };
    return this.awaited(this.apollo.mutate(options).pipe(map((result) => result.data as Data)), patienceMs);
  }

  async addImage(file: File): Promise<string> {
    return (await this.awaited(this.http.post<{ image: string }>('/images', file), PATIENCE_MS)).image;
  }

  private async awaited<T>(request: Observable<T>, patienceMs: number): Promise<T> {
    try {
      return await firstValueFrom(request.pipe(timeout(patienceMs)));
    } catch (error) {
      const refusal = new Refusal(detailsOf(error));
      if (refusal.code === 'NOT_SIGNED_IN') this.isSignedOut.set(true);
      throw refusal;
    }
  }
}

function optionsFor(variables: OperationVariables) {
  return { variables, fetchPolicy: 'no-cache', context: 'file' in variables ? { uri: '/graphql/files' } : {} } as const;
}

function detailsOf(error: unknown): Details {
  if (CombinedGraphQLErrors.is(error))
    return { ...(error.errors[0].extensions as unknown as Details), message: error.errors[0].message };
  const status = ServerError.is(error) ? error.statusCode : error instanceof HttpErrorResponse ? error.status : 0;
  const sent: Details | undefined =
    error instanceof HttpErrorResponse ? error.error?.errors?.[0].extensions : undefined;
  const usual = status >= 400 && status <= 500 ? 'SERVER_FAULT' : 'OFFLINE';
  return sent ?? { code: { 401: 'NOT_SIGNED_IN', 413: 'TOO_LARGE' }[status] ?? usual };
}
