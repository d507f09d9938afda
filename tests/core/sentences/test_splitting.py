import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordweft.core.sentences.bitext import Paragraph
from wordweft.core.sentences.splitting import split
from wordweft.core.work import finish

# A ‖ stands at each boundary. The sentences are model-written.
CASES = [
    "Mr. Smith met Dr. J. R. Jones and Prof. Lee. ‖They left at 5 p.m. on Oct. 3.",
    "It cost 3.50 dollars. ‖He was 25. ‖John was older.",
    "So do I. ‖Winston does not.",
    "It was long ago. ‖Nobody knew the player. ‖Rosa did.",
    "The men left the U.S. ‖The rest of the men, the old and the ill, stayed in the U.S. Army.",
    "1. Open the door. ‖2. Go in.",
    '"Go!" he said. ‖"Why?" ‖She stayed.',
    "He waited... and waited. ‖Well… ‖Nothing came . . . ‖Nothing.",
    "See www.example.org for more.[3] ‖It is free (or nearly). ‖iPhones are not.",
    'He left . ‖" Go ! " he said . ‖" No . " ‖She stayed .',
    "Am 3. Mai kam z. B. Herr Maier. ‖„Geh!“ ‖Er ging am 4. 5. 1990.",
    "»Komm her!« ‖Sie kam. ‖»Warum?«, fragte sie.",
    "« Oui ! » dit-il. ‖« Non. » ‖M. Dupont part. ‖— Quoi ? — dit-elle.",
    "Hän tuli 3. toukokuuta. ‖Se oli vuonna 393. ‖Matti lähti.",
    "A 19. században élt II. Ferenc. ‖Meghalt.",
    "¿Vienes? ‖¡Sí! ‖La Sra. Ruiz no.",
    "Он живёт на ул. Ленина. ‖Это знал А. С. Пушкин.",
    "ama geldi. ‖sonra oturdular. ‖bitti.",
    "他说：“走。”‖她来了。‖“好……我们走！”‖价格是3.5元。",
    '他说："走。"‖她来了。‖"好。"',
    "「はい。」と言った。‖「いいえ。」‖ところが来た？‖うん。",
    "그는 갔다. ‖나는 왔다. ‖비가 왔다. ‖끝.",
    "डॉ. शर्मा आए। ‖वह गया | ‖ठीक है॥ १ ॥ ‖फिर।",
    "هل أتى؟ ‖نعم. ‖قال د. أحمد ذلك.",
    "وہ آیا۔ ‖کیا؟ ‖ہاں۔",
    "Τι θέλεις; ‖Τίποτα. ‖Ναι\u037e ‖Όχι.",
    "Նա եկավ։ ‖Ես գնացի: ‖Լավ։",
    "ის მოვიდა. ‖მე წავედი.",
    "ሰላም ነው። ‖እሺ፡፡ ‖መጣ፧ ‖አዎ።",
    "သူလာသည်၊ ကျွန်တော်သွားသည်။ ‖ကောင်းပြီ။",
    "ខ្ញុំទៅ។ ‖ឆ្កែ ឆ្មា ។ល។ នៅទីនេះ។",
    "ང་འགྲོ། །‖ཁོ་ཡོང་། ‖ཡག་པོ་རེད།",
    "วันนี้อากาศดีมากจริง และลมก็เย็นสบาย ‖เขาเดินทางถึงเชียงใหม่ในปี 2560 กับเพื่อน",
    "ມື້ນີ້ອາກາດດີຫຼາຍແທ້ ‖ລາວເດີນທາງໄປວຽງຈັນມື້ວານ",
]


def sentences(*texts):
    return finish(split([Paragraph(text) for text in texts]))


@pytest.mark.parametrize("case", CASES)
def test_boundaries(case):
    found = [each.text for each in sentences(case.replace("‖", ""))]
    assert found == [part.strip() for part in case.split("‖")]


def test_a_paragraph_ends_a_sentence_and_is_marked():
    found = finish(split([Paragraph("One. Two", True), Paragraph("He met Mr."), Paragraph("X")]))
    assert [each.opens for each in found] == ["heading", "sentence", "paragraph", "paragraph"]


def test_an_abbreviation_is_learned_from_the_text():
    text = "Przyszedł mec. Nowak."
    assert len(sentences(text)) == 2
    assert sentences(text, "Był tam mec. z żoną.")[0].text == text


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.text(" .!?…。\"'«»“”()1²aAIก中;,\xa0") | st.text(), max_size=3))
def test_no_character_is_lost_or_changed(texts):
    texts = [text for text in texts if text.strip()]
    found = iter(sentences(*texts))
    for text in texts:
        rest, is_first = text.strip(), True
        while rest:
            sentence = next(found)
            assert sentence.text
            assert rest.startswith(sentence.text)
            assert (sentence.opens == "paragraph") == is_first
            rest, is_first = rest[len(sentence.text) :].lstrip(), False
    assert next(found, None) is None
