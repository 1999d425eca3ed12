import { Routes } from '@angular/router';

import { PupilPage } from './pupil/pupil-page';

export const ROUTES: Routes = [
  // In the first bundle, so that a phone needs nothing more once the network drops.
  { path: 'e/:link', component: PupilPage },
  { path: '', pathMatch: 'full', loadComponent: async () => (await import('./visitor/home-page')).HomePage },
  { path: 'try/:examId', loadComponent: async () => (await import('./visitor/visit-page')).VisitPage },
  { path: 'welcome', loadComponent: async () => (await import('./teacher/welcome-page')).WelcomePage },
  { path: 'teacher', loadChildren: async () => (await import('./teacher/routes')).TEACHER_ROUTES },
  { path: '**', redirectTo: '' },
];
