"""Feedback in Arabic. Unvowelled, each sentence reads the same to a girl and to a boy, so none is a command."""

from nuqta.answers.feedback.wording import Sentence, Wording
from nuqta.exam import Reason

ARABIC = Wording(
    quotes="«{}»",
    comma="، ",
    last_and=" و",
    and_more=" وغير ذلك",
    full="أحسنت، إجابتك صحيحة.",
    most="عمل جيد، اقتربت من الإجابة الكاملة.",
    some="في إجابتك جزء من المطلوب.",
    none="ليست هذه الإجابة المطلوبة بعد.",
    well_found="ذكرت الأهم: {said}.",
    keep_going="بالتوفيق دائما.",
    of_the_whole={
        Reason.BLANK: "تركت هذا السؤال بلا إجابة، والمحاولة مفيدة دائما.",
        Reason.NO_ATTEMPT: "المحاولة مفيدة دائما، ولو مع الشك.",
        Reason.COPIED_QUESTION: "إجابتك تعيد السؤال ولا تجيب عنه.",
        Reason.OFF_TOPIC: "إجابتك بعيدة عن موضوع السؤال.",
        Reason.HEDGED: "ذكرت أكثر من إجابة، والمطلوب اختيار واحدة.",
        Reason.KEYWORD_LIST: "ذكرت كلمات مفيدة، لكنها تحتاج إلى جملة تربط بينها.",
    },
    wrong_fact=Sentence("كتبت {said}، والصواب {wanted}.", "يحسن التحقق من {said}."),
    denied=Sentence("كتبت {said}، والصواب: {wanted}.", "يحسن إعادة التفكير في {said}."),
    interchanged=Sentence("وقع خلط في قولك {said}، والصواب: {wanted}.", "هل نسبت كل أمر إلى صاحبه في قولك {said}؟"),
    wrong_order=Sentence("الترتيب الصحيح هو {wanted}.", "يحسن التحقق من الترتيب."),
    missed_topic=Sentence("بقي الحديث عن {topic}: {wanted}.", "وماذا عن {topic}؟"),
    missed=Sentence("تكتمل إجابتك بذكر {wanted}.", "ما زال في إجابتك نقص، فماذا يمكن أن يضاف إليها؟"),
    missed_any=Sentence("تكتمل إجابتك بالاختيار من بين {wanted}.", "هل من مثال آخر؟"),
    expected=Sentence("المطلوب هو {wanted}.", "تفيدك إعادة قراءة السؤال وتذكر الدرس."),
    imprecise=Sentence("يحسن التعبير بدقة أكبر عن {wanted}.", "يحسن التعبير عن فكرتك بدقة أكبر."),
    irrelevant=Sentence("يمكن الاستغناء عن {said}.", "هل لقولك {said} صلة بالسؤال؟"),
    has_all="الأفكار موجودة، وتكتمل النقطة بصياغة أوضح تقتصر على المطلوب.",
    ask_teacher="تفيدك مراجعتها في القسم لمعرفة ما يحسنها.",
)
