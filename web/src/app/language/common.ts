import { IdeaState, MarkState } from '../server/generated';
import { words } from './language';

export const COMMON = words({
  nuqta: ['نقطة', 'Nuqta', 'Nuqta'],
  cancel: ['إلغاء', 'Annuler', 'Cancel'],
  close: ['إغلاق', 'Fermer', 'Close'],
  save: ['حفظ', 'Enregistrer', 'Save'],
  undo: ['تراجع', 'Annuler', 'Undo'],
  delete: ['حذف', 'Supprimer', 'Delete'],
  print: ['طباعة', 'Imprimer', 'Print'],
  name: ['الاسم', 'Nom', 'Name'],
  mark: ['النقطة', 'Note', 'Mark'],
  answer: ['الجواب', 'Réponse', 'Answer'],
  loading: ['جارٍ التحميل…', 'Chargement…', 'Loading…'],
  retry: ['أعد المحاولة', 'Réessayer', 'Try again'],
  question: ['السؤال {0}', 'Question {0}', 'Question {0}'],
  outOf: ['{0} من {1}', '{0} sur {1}', '{0} out of {1}'],
  points: ['{0} ن', '{0} pt', '{0} pt'],
  wordCount: ['عدد الكلمات: {0}', 'Mots : {0}', 'Words: {0}'],
  solution: ['الجواب الصحيح', 'Réponse attendue', 'Right answer'],
  blank: ['لم يُكتب جواب', 'Aucune réponse', 'Nothing written'],
  badMark: ['اكتب نقطة من 0 إلى {0}.', 'Saisissez une note de 0 à {0}.', 'Type a mark from 0 to {0}.'],
});

export const MARK_STATES = words<MarkState>({
  UNMARKED: ['غير مصحح', 'Non noté', 'Unmarked'],
  BLANK: ['فارغ', 'Vide', 'Blank'],
  TO_REVIEW: ['يحتاج إلى مراجعة', 'À vérifier', 'To review'],
  ACCEPTED: ['اقتراح موثوق', 'Proposition sûre', 'Sure suggestion'],
  MARKED: ['نقطتك', 'Votre note', 'Your mark'],
});

export const MARK_STYLES: Record<MarkState, string> = {
  UNMARKED: 'doubt',
  BLANK: '',
  TO_REVIEW: 'doubt',
  ACCEPTED: 'calm',
  MARKED: 'own',
};

export const IDEA_STATES = words<IdeaState>({
  FOUND: ['حاضرة', 'présente', 'found'],
  PARTLY: ['ناقصة', 'en partie', 'partly'],
  MISSED: ['غائبة', 'absente', 'missed'],
  WRONG: ['خاطئة', 'fausse', 'wrong'],
  NOT_NEEDED: ['غير لازمة', 'facultative', 'not needed'],
});
