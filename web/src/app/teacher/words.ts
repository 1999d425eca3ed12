import { words } from '../language/language';
import { ExamMode, Stage } from '../server/generated';

export const TEACHER = words({
  exams: ['الاختبارات', 'Épreuves', 'Exams'],
  classes: ['الأقسام', 'Classes', 'Classes'],
  class: ['القسم', 'Classe', 'Class'],
  pupil: ['التلميذ', 'Élève', 'Pupil'],
  tashkeel: ['الشكل', 'Vocalisation', 'Diacritics'],
  addMarks: ['أضف الحركات', 'Vocaliser', 'Add diacritics'],
  trash: ['المحذوفات', 'Corbeille', 'Deleted'],
  account: ['الحساب', 'Compte', 'Account'],
  username: ['اسم المستخدم', 'Identifiant', 'User name'],
  password: ['كلمة المرور', 'Mot de passe', 'Password'],
  passwordNote: ['عشرة أحرف على الأقل.', 'Dix caractères au moins.', 'At least ten characters.'],
  edit: ['تعديل', 'Modifier', 'Edit'],
  add: ['إضافة', 'Ajouter', 'Add'],
  import: ['استيراد', 'Importer', 'Import'],
  create: ['إنشاء', 'Créer', 'Create'],
  reference: ['الجواب النموذجي', 'Corrigé', 'Reference'],
  comment: ['ملاحظة للتلميذ', 'Commentaire pour l’élève', 'Comment for the pupil'],
  late: ['وصل متأخرا', 'Arrivé en retard', 'Came late'],
  noSittings: [
    'لم تفتح هذا الاختبار لأي قسم بعد.',
    'Aucune classe n’a encore cette épreuve.',
    'No class has this exam yet.',
  ],
});

export const MODES = words<ExamMode>({
  REAL: ['فرض', 'Contrôle', 'Real exam'],
  PRACTICE: ['تمرين', 'Entraînement', 'Practice'],
  PUBLIC: ['تمرين مفتوح للزوار', 'Entraînement public', 'Public practice'],
});

export const STAGES = words<Stage>({
  OPEN: ['مفتوح', 'Ouverte', 'Open'],
  CLOSED: ['مغلق', 'Fermée', 'Closed'],
  RELEASED: ['أُعلنت النتائج', 'Résultats publiés', 'Released'],
});

export const STAGE_STYLES: Record<Stage, string> = { OPEN: 'good', CLOSED: 'doubt', RELEASED: 'own' };
