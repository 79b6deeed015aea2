"""Each mechanism fires where it should, and not on its near miss."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from qa_rte.features.transformer import PairFeatures


def feature(name, text, hypothesis):
    transformer = PairFeatures()
    row = transformer.transform([(text, hypothesis)])[0]
    return dict(zip(transformer.get_feature_names_out(), row, strict=True))[name]


@pytest.mark.parametrize(
    ("name", "fires", "near_miss"),
    [
        (
            "negation_clash",
            ("لم يحضر المدير الاجتماع", "حضر المدير الاجتماع"),
            ("لم يحضر الاجتماع إلا المدير", "حضر المدير الاجتماع"),
        ),
        (
            "negation_clash",
            ("غادر الضيف دون أن يدفع الحساب", "دفع الضيف الحساب"),
            ("غادر الضيف دون أن يدفع الحساب", "غادر الضيف"),
        ),
        ("negation_clash", ("ليس الجو باردا", "الجو بارد"), ("ليس الجو باردا", "الجو ليس باردا")),
        ("negation_clash", ("لا يعمل المصنع", "يعمل المصنع"), ("لا يزال المصنع يعمل", "يعمل المصنع")),
        (
            "denial_clash",
            ("كاد الطفل أن يغرق في البحر", "غرق الطفل في البحر"),
            ("رفض العامل أن يوقع العقد", "لم يوقع العامل العقد"),
        ),
        ("opposite_aligned", ("ارتفع السعر", "انخفض السعر"), ("ارتفع السعر", "لم ينخفض السعر")),
        (
            "quantity_clash",
            ("قتل 5 جنود وجرح 12 مدنيا", "قتل 12 جنديا"),
            ("قتل 5 جنود وجرح 12 مدنيا", "جرح 12 مدنيا"),
        ),
        (
            "quantity_entailed",
            ("طول الطريق 2 كم", "طول الطريق 2000 متر"),
            ("طول الطريق 2 كم", "طول الطريق أكثر من 3 كم"),
        ),
        (
            "roles_swapped",
            ("هزمت ألمانيا البرازيل", "هزمت البرازيل ألمانيا"),
            ("فازت ألمانيا والبرازيل", "فازت البرازيل وألمانيا"),
        ),
        (
            "direction_reversed",
            ("سافر الوفد من دمشق إلى بيروت", "سافر الوفد من بيروت إلى دمشق"),
            ("سافر الوفد من دمشق إلى بيروت", "سافر الوفد إلى بيروت من دمشق"),
        ),
        (
            "verb_under_doubt",
            ("قد يستقيل الوزير", "استقال الوزير"),
            ("لقد استقال الوزير", "استقال الوزير"),
        ),
        (
            "quantifier_stronger",
            ("نجح بعض الطلاب", "نجح كل الطلاب"),
            ("نجح كل الطلاب", "نجح بعض الطلاب"),
        ),
        (
            "only_supposed",
            ("تخطط الشركة لفتح فرع", "فتحت الشركة فرعا"),
            ("تخطط الشركة لفتح فرع", "تنوي الشركة فتح فرع"),
        ),
        (
            "drops_under_all",
            ("نجح كل الطلاب المجتهدين", "نجح كل الطلاب"),
            ("نجح كل الطلاب في الامتحان", "نجح كل الطلاب"),
        ),
        (
            "retied",
            ("ولد محفوظ في القاهرة، وتوفي الحكيم في الجيزة", "ولد محفوظ في الجيزة"),
            ("ولد محفوظ في القاهرة، وتوفي في الجيزة عام 2006", "توفي محفوظ عام 2006"),
        ),
        ("proved", ("رأى الصياد صقرا", "رأى الصياد طائرا"), ("رأى الصياد طائرا", "رأى الصياد صقرا")),
        (
            "proved",
            ("لم يأكل الطفل فاكهة", "لم يأكل الطفل تفاحا"),
            ("لم يأكل الطفل تفاحا", "لم يأكل الطفل فاكهة"),
        ),
        (
            "slot_lacks_subject",
            ("هزم الفرنسيون النمساويين", "من هزم الفرنسيين؟"),
            ("هزم الروس الفرنسيين", "من هزم الفرنسيين؟"),
        ),
        (
            "gap_left_to_pronoun",
            ("وعاصمتها مسقط", "ما عاصمة اليابان؟"),
            ("عاصمة فرنسا باريس", "ما عاصمة اليابان؟"),
        ),
        (
            "type_clear",
            ("تأسست الجامعة عام 1962", "متى تأسست الجامعة؟"),
            ("تأسست الجامعة بجهود الأهالي [1962]", "متى تأسست الجامعة؟"),
        ),
    ],
)
def test_mechanism(name, fires, near_miss):
    assert feature(name, *fires) > 0
    assert feature(name, *near_miss) == 0


def test_transformer_works_in_a_pipeline_and_ignores_the_batch():
    pairs = [
        ("وصل القطار السريع", "وصل القطار"),
        ("نام الطفل", "وصل القطار"),
        ("تقع البتراء في الأردن", "أين تقع البتراء؟"),
        ("", "أين تقع البتراء؟"),
    ]
    model = clone(make_pipeline(PairFeatures(), LogisticRegression())).fit(pairs, [1, 0, 1, 0])
    assert model.predict(pairs).tolist() == [1, 0, 1, 0]
    together = PairFeatures().transform(pairs)
    assert (together == np.vstack([PairFeatures().transform([pair]) for pair in pairs])).all()
    assert not together[3].any()
