"""The languages that are offered by name, and loaded when someone needs them."""

from lexdb.lang.codes import language_name

# Each has a wordnet project in the Open Multilingual Wordnet, or over 50 kB of its words from Wiktionary.
OFFERED = dict(
    each.split(":")
    for each in """
    afr:Afrikaans als:Albanian arb:Arabic hye:Armenian aze:Azerbaijani eus:Basque bel:Belarusian ben:Bengali
    bos:Bosnian bul:Bulgarian cat:Catalan cmn:Chinese hrv:Croatian ces:Czech dan:Danish nld:Dutch
    epo:Esperanto est:Estonian fao:Faroese fin:Finnish fra:French glg:Galician kat:Georgian deu:German
    ell:Greek heb:Hebrew hin:Hindi hun:Hungarian isl:Icelandic ind:Indonesian gle:Irish ita:Italian
    jpn:Japanese kor:Korean kur:Kurdish kir:Kyrgyz lat:Latin lav:Latvian lit:Lithuanian mkd:Macedonian
    zsm:Malay mlt:Maltese mar:Marathi nob:Norwegian nno:Nynorsk fas:Persian pol:Polish por:Portuguese
    ron:Romanian rus:Russian srp:Serbian slk:Slovak slv:Slovenian spa:Spanish swa:Swahili swe:Swedish
    tgl:Tagalog tam:Tamil tel:Telugu tha:Thai tur:Turkish ukr:Ukrainian urd:Urdu vie:Vietnamese cym:Welsh
    """.split()
)
_KEPT_AS = {"ara": "arb", "zho": "cmn", "sqi": "als", "msa": "zsm", "nor": "nob", "fil": "tgl"}


def wordnet_language(code: str) -> str:
    """The ISO 639-3 code under which a language's wordnet is kept, such as cmn for zho."""
    return _KEPT_AS.get(code, code)


def usual_name(code: str) -> str:
    """As people look for it in a list: Greek, where the registry has Modern Greek."""
    return "English" if code == "eng" else OFFERED.get(wordnet_language(code)) or language_name(code)


def code_named(name: str) -> str | None:
    names = {"english": "eng"} | {each.lower(): code for code, each in OFFERED.items()}
    return names.get(name.strip().lower())
