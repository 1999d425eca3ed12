import { provideHttpClient, withFetch } from '@angular/common/http';
import { ErrorHandler, inject, provideBrowserGlobalErrorListeners } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';
import { provideRouter, withComponentInputBinding } from '@angular/router';
import { InMemoryCache } from '@apollo/client';
import { provideApollo } from 'apollo-angular';
import { HttpLink } from 'apollo-angular/http';

import { Root } from './app/root';
import { ROUTES } from './app/routes';
import { Notices } from './app/widgets/notices';

void bootstrapApplication(Root, {
  providers: [
    provideBrowserGlobalErrorListeners(),
    { provide: ErrorHandler, useExisting: Notices },
    provideRouter(ROUTES, withComponentInputBinding()),
    provideHttpClient(withFetch()),
    provideApollo(() => ({
      link: inject(HttpLink).create({ uri: '/graphql' }),
      cache: new InMemoryCache(),
      queryDeduplication: false,
      devtools: { enabled: false },
    })),
  ],
});
