// What each view opens with, and the other examples that it offers.

const LIBRARY =
  "مكتبة الإسكندرية صرح ثقافي يطل على البحر المتوسط. افتتحت المكتبة الجديدة عام 2002 قرب موقع المكتبة القديمة. وتتسع قاعتها الكبرى لألفي قارئ.";

export default {
  rank: {
    exampleTime: {
      question: "متى استقل الأردن؟",
      candidates: [
        "تشتهر البتراء بعمارتها المنحوتة في الصخر.",
        "استقل لبنان عن فرنسا عام 1943.",
        "خضعت البلاد للانتداب البريطاني ربع قرن. استقل الأردن عام 1946، وبويع عبد الله الأول ملكًا.",
        "يقع الأردن في غرب آسيا، وعاصمته عمّان.",
      ].join("\n"),
    },
    examplePerson: {
      question: "من كتب رواية زقاق المدق؟",
      candidates: [
        "تدور أحداث زقاق المدق في حي قديم من أحياء القاهرة.",
        "كتب طه حسين رواية دعاء الكروان.",
        "كتب نجيب محفوظ رواية زقاق المدق عام 1947.",
      ].join("\n"),
    },
    examplePassage: { question: "متى افتتحت مكتبة الإسكندرية الجديدة؟", candidates: LIBRARY, onePassage: true },
  },
  entail: {
    exampleParaphrase: {
      text: "اشترى الطبيب سيارة جديدة من معرض في المدينة.",
      hypothesis: "ابتاع الطبيب مركبة جديدة.",
    },
    exampleNumber: { text: "يبلغ طول الجسر ٢٬٤٠٠ متر.", hypothesis: "طول الجسر ثلاثة كيلومترات." },
    exampleNegation: { text: "لم يفز الفريق بالكأس هذا الموسم.", hypothesis: "فاز الفريق بالكأس." },
    exampleQuestion: { text: LIBRARY, hypothesis: "متى افتتحت المكتبة الجديدة؟" },
  },
  similarity: {
    exampleNouns: { a: "حصان", b: "غزال" },
    exampleVerbs: { a: "يركض", b: "يمشي" },
    exampleSentences: { a: "يقرأ الطالب كتابًا في المكتبة.", b: "يطالع التلميذ رواية في المدرسة." },
  },
  validate: {
    exampleOptions: { question: "متى افتتحت المكتبة الجديدة؟", answer: "عام 1998\nعام 2002\nعام 2010", passage: LIBRARY },
    exampleWrong: { question: "كم قارئًا تتسع له القاعة الكبرى؟", answer: "خمسة آلاف", passage: LIBRARY },
  },
  verify: {
    exampleFalse: {
      response: "تطل مكتبة الإسكندرية على البحر المتوسط. افتتحت المكتبة الجديدة عام 1998. صممها مكتب نرويجي.",
      sources: `${LIBRARY}\nصمم المكتبة مكتب معماري نرويجي فاز في مسابقة دولية.`,
    },
    exampleFaithful: {
      response: "افتتحت المكتبة الجديدة عام 2002. تتسع قاعتها الكبرى لألفي قارئ.",
      sources: LIBRARY,
    },
  },
};
