"""Feedback in French. No word agrees with the pupil's gender."""

from nuqta.answers.feedback.wording import Sentence, Wording
from nuqta.exam import Reason

FRENCH = Wording(
    quotes="«\u00a0{}\u00a0»",
    comma=", ",
    last_and=" et ",
    and_more=", entre autres",
    full="Bravo, ta réponse est juste.",
    most="Bon travail, tu y es presque.",
    some="Tu as une partie de la réponse.",
    none="Ce n'est pas encore la bonne réponse.",
    well_found="Tu as vu l'essentiel\u00a0: {said}.",
    keep_going="Continue ainsi.",
    of_the_whole={
        Reason.BLANK: "Tu n'as rien écrit, et cela vaut toujours la peine d'essayer.",
        Reason.NO_ATTEMPT: "Cela vaut toujours la peine d'essayer, même quand on doute.",
        Reason.COPIED_QUESTION: "Ta réponse reprend la question sans y répondre.",
        Reason.OFF_TOPIC: "Ta réponse parle d'autre chose que de la question.",
        Reason.HEDGED: "Tu as donné plusieurs réponses, et il faut en choisir une.",
        Reason.KEYWORD_LIST: "Tu as quelques mots utiles, mais il faut les relier dans une phrase.",
    },
    wrong_fact=Sentence("Tu as écrit {said}, mais il fallait {wanted}.", "Vérifie {said}."),
    denied=Sentence("Tu as écrit {said}, mais il faut retenir {wanted}.", "Réfléchis encore à {said}."),
    interchanged=Sentence(
        "Il y a une confusion dans {said}\u00a0: retiens plutôt {wanted}.", "Vérifie ce qui va avec quoi dans {said}."
    ),
    wrong_order=Sentence("Le bon ordre est {wanted}.", "Vérifie l'ordre."),
    missed_topic=Sentence("Il fallait aussi traiter {topic}\u00a0: {wanted}.", "Que peux-tu dire sur {topic}\u00a0?"),
    missed=Sentence(
        "Pour la compléter, ajoute {wanted}.", "Il manque encore quelque chose\u00a0: que peux-tu ajouter\u00a0?"
    ),
    missed_any=Sentence("Pour la compléter, choisis parmi {wanted}.", "Quel autre exemple peux-tu donner\u00a0?"),
    expected=Sentence("On attendait {wanted}.", "Relis la question et repense à la leçon."),
    imprecise=Sentence("Précise davantage {wanted}.", "Essaie de le dire avec plus de précision."),
    irrelevant=Sentence("Tu peux laisser de côté {said}.", "Est-ce que {said} répond à la question\u00a0?"),
    has_all="Les idées y sont\u00a0: pour avoir tous les points, formule-les clairement et tiens-t'en à la question.",
    ask_teacher="Revois-la en classe pour savoir comment l'améliorer.",
)
