import { words } from '../../language/language';

export const CLASSES = words({
  new: ['قسم جديد', 'Nouvelle classe', 'New class'],
  className: ['اسم القسم', 'Nom de la classe', 'Class name'],
  names: ['أسماء التلاميذ، اسم في كل سطر', 'Noms des élèves, un par ligne', 'Pupils’ names, one to a line'],
  size: ['عدد التلاميذ: {0}', 'Élèves : {0}', 'Pupils: {0}'],
  none: [
    'أنشئ قسما، والصق فيه أسماء تلاميذك.',
    'Créez une classe et collez-y les noms de vos élèves.',
    'Create a class, and paste in your pupils’ names.',
  ],
  import: ['من مسار أو من جدول', 'Depuis Massar ou un tableau', 'From Massar or a table'],
  schoolCode: ['رقم التلميذ (مسار)', 'Code scolaire (Massar)', 'School code (Massar)'],
  email: ['البريد الإلكتروني', 'Courriel', 'E-mail'],
  addPupils: ['إضافة تلاميذ', 'Ajouter des élèves', 'Add pupils'],
  printCodes: ['طباعة الرموز', 'Imprimer les codes', 'Print codes'],
  rename: ['تغيير الاسم', 'Renommer', 'Rename'],
  code: ['الرمز الشخصي', 'Code personnel', 'Personal code'],
  actions: ['إجراءات', 'Actions', 'Actions'],
  renew: ['رمز جديد', 'Nouveau code', 'New code'],
  renewNote: [
    'يبطل الرمز القديم في الحال.',
    'L’ancien code cesse aussitôt de marcher.',
    'The old code stops working at once.',
  ],
  unlisted: ['دخل باسمه: من هو؟', 'Entré par son nom : qui est-ce ?', 'Joined by name: who is it?'],
  who: ['من هو هذا التلميذ في اللائحة؟', 'Qui est-ce sur la liste ?', 'Who is this on the list?'],
  newcomer: ['تلميذ جديد: أضفه إلى اللائحة', 'Un nouvel élève : l’ajouter à la liste', 'A new pupil: add to the list'],
  mergeNote: [
    'إذا اخترت تلميذا من اللائحة انتقلت إليه الأجوبة، ورأى النتيجة برمزه هو.',
    'Un élève de la liste reçoit ces copies, et voit ses résultats avec son propre code.',
    'A pupil of the list takes over these answers, and sees the results with their own code.',
  ],
  keep: ['لا تعط رمزك لأحد.', 'Ne donne ton code à personne.', 'Keep your code to yourself.'],
});
