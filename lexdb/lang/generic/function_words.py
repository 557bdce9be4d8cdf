"""The grammatical words of languages other than English, which are never tagged."""

import stopwordsiso

from lexdb.lang.codes import language_tag

# Published stop lists serve search engines, and hold words such as "force", "trabajo" and "घर" too.
_CLOSED_CLASSES = {
    "fr": """le la les l' un une des du de d' au aux ce cet cette ces c' ç' ça ceci cela celui celle ceux
        celles ci mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs je j' tu il elle on nous
        vous ils elles me m' te t' t se s' moi toi soi lui eux y en qui que qu' quoi dont où quel quelle
        quels quelles lequel laquelle lesquels lesquelles chaque chacun chacune tout toute tous toutes aucun
        aucune quelque quelques plusieurs même mêmes à dans par pour sur sous avec sans chez vers entre
        contre depuis pendant avant après parmi selon dès jusque jusqu' envers malgré et ou mais donc or ni
        car si comme quand lorsque lorsqu' puisque puisqu' quoique quoiqu' parce afin ne n' pas plus non oui
        a as ai est es suis sommes sont""",
    "es": """el la los las lo un una unos unas al del este esta esto estos estas ese esa eso esos esas aquel
        aquella aquello aquellos aquellas mi mis tu tus su sus nuestro nuestra nuestros nuestras vuestro
        vuestra vuestros vuestras yo tú él ella ello usted ustedes nosotros nosotras vosotros vosotras ellos
        ellas me te se nos os le les mí ti sí que qué quien quién quienes cual cuál cuales cuyo cuya donde
        dónde cuando cuándo como cómo cada todo toda todos todas algún alguno alguna algunos algunas ningún
        ninguno ninguna otro otra otros otras a ante con contra de desde durante en entre hacia hasta
        mediante para por según sin sobre tras y e o u ni pero sino aunque porque pues si no más es son era
        eran fue fueron ha han he has hay está están""",
    "de": """der die das des dem den ein eine einer eines einem einen kein keine keiner keines keinem keinen
        dieser diese dieses diesem diesen jeder jede jedes jedem jeden alle allen aller ich du er sie es wir
        ihr man mich dich sich uns euch mir dir ihm ihn ihnen mein meine meiner meinem meinen dein deine
        seine seiner seinem seinen ihre ihrer ihrem ihren unser unsere euer wer was wo wie welche welcher
        welches an am auf aus bei beim bis durch für gegen hinter in im ins mit nach neben ohne seit über um
        unter von vom vor während wegen zu zum zur zwischen und oder aber denn sondern dass daß ob weil wenn
        als da nicht""",
    "hi": """का की के को ने से में पर तक लिए लिये द्वारा और या एवं तथा व लेकिन परंतु किंतु मगर कि यदि अगर तो
        क्योंकि ही भी न ना नहीं मैं हम तू तुम आप यह ये वह वे वो इस इन उस उन इसे उसे इन्हें उन्हें मुझे मुझ
        हमें तुम्हें मैंने हमने तुमने आपने उसने इसने उन्होंने इन्होंने मेरा मेरी मेरे हमारा हमारी हमारे
        तुम्हारा तुम्हारी तुम्हारे आपका आपकी आपके इसका इसकी इसके उसका उसकी उसके इनका इनकी इनके उनका उनकी
        उनके अपना अपनी अपने जो जिस जिन जिसे कौन क्या किस कोई किसी कुछ सब सभी एक जब तब वाला वाली वाले है हैं
        हूँ हो था थी थे थीं रहा रही रहे सकता सकती सकते""",
}

# Lemmas of which every form is left alone.
AUXILIARIES = {
    "fra": ("être", "avoir"),
    "spa": ("ser", "estar", "haber"),
    "deu": ("sein", "haben", "werden"),
    "hin": ("होना",),
}
# After one of these, an auxiliary's form is a noun: cet été, el estado.
DETERMINERS = {
    "fra": frozenset("l' un cet d' son mon ton chaque en".split()),
    "spa": frozenset("el un del al este ese su cada de en".split()),
}


def function_words(language: str) -> set[str]:
    tag = language_tag(language)
    return set(_CLOSED_CLASSES[tag].split() if tag in _CLOSED_CLASSES else stopwordsiso.stopwords(tag))
