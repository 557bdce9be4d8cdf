"""Sentence ends outside English. `|` marks each."""

import pytest

from lexdb.text.sentences import split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Am 3. Oktober kam er, z. B. mit ca. 20 Mio. von ihnen. |Es war im 19. Jahrhundert. |Er ging.",
        "Häuser bzw. Wohnungen, d. h. nach Art. 5 Abs. 2 usw. |Dann kamen u. a. Kinder.",
        "Der 1. und 2. Weltkrieg. |Es waren 17. |Niemand kam.",
        "Er rief: „Halt!“ |Sie blieb. |»Warum?« |Darum.",
        "Il dit : « C'est fini. » |Puis MM. Roy et Blanc ont pris le vol. |Paris dormait.",
        "La Sra. Díaz, p. ej. ayer, leyó la pág. 4. |¿Y usted? |¡No!",
        "Il Dott. Rossi arriva. |Dhr. Smit zag bijv. Amsterdam.",
        "Han kom den 1. januar. |Hän näki sen. |Se oli 3. kerta.",
        "В 1999 г. он жил на ул. Ленина, т. е. в центре. |А. С. Пушкин тоже.",
        "Τι κάνεις; |Είμαι καλά.",
        "你好！|你去哪儿？|他说：“回家。”|我们走了。|“好。”",
        "「行こう。」と彼は言った。|本当？|はい。",
        "डॉ. शर्मा आए। |वे बैठे।",
        "I am 17. |John is 18. |we like modern art. |it was plan b. |then we left.",
    ],
)
def test_sentences(marked):
    text = marked.replace("|", "")
    found = [text[sentence.start : sentence.end] for sentence in split_sentences(text)]
    assert found == [sentence.strip() for sentence in marked.split("|")]
