"""Plain names for WN-LMF's relations, in the order that pages show them."""

from lexdb.types import Pos

# Each has a label and a line that explains it.
RELATIONS: dict[str, tuple[str, str]] = {
    "hypernym": ("Is a kind of", "Hypernyms: more general concepts, as tree is to oak."),
    "instance_hypernym": ("Is an instance of", "Instance hypernyms: its classes, as city is to Paris."),
    "hyponym": ("Kinds", "Hyponyms: more specific concepts, as oak is to tree."),
    "instance_hyponym": ("Instances", "Instance hyponyms: particular ones, as Paris is to city."),
    "antonym": ("Opposite", "Antonyms: words of opposite meaning, as wet and dry."),
    "similar": ("Similar to", "Adjectives of close meaning, as damp and wet."),
    "holo_part": ("Is part of", "Part holonyms: wholes that it is part of, as car is to bumper."),
    "mero_part": ("Parts", "Part meronyms: its parts, as bumper is to car."),
    "holo_member": ("Is a member of", "Member holonyms: groups that it belongs to, as forest is to tree."),
    "mero_member": ("Members", "Member meronyms: what belongs to it, as tree is to forest."),
    "holo_substance": ("Is used to make", "Substance holonyms: what is made of it, as bread is to flour."),
    "mero_substance": ("Is made of", "Substance meronyms: its materials, as flour is to bread."),
    "entails": ("Entails", "What must also happen, as snoring entails sleeping."),
    "is_entailed_by": ("Is entailed by", "What cannot happen without it, as snoring is to sleeping."),
    "causes": ("Causes", "What it brings about, as killing causes dying."),
    "is_caused_by": ("Is caused by", "What brings it about, as killing is to dying."),
    "attribute": ("Attribute", "A quality and the adjectives for its values, as weight and heavy."),
    "pertainym": ("Pertains to", "Pertainyms: the word that it relates to, as tooth is to dental."),
    "has_pertainym": ("Pertaining words", "Words that relate to it, as dental is to tooth."),
    "participle": ("Participle of", "The verb that this adjective is a form of, as elapse is to elapsed."),
    "has_participle": ("Participles", "Adjectives that are forms of this verb, as elapsed is of elapse."),
    "derivation": ("Related forms", "Words of the same root and related meaning, as teach and teacher."),
    "also": ("See also", "Other entries of related meaning."),
    "also_from": ("Referred to by", "Entries whose “see also” points here."),
    "domain_topic": ("Topic", "The field that it is used in, such as law."),
    "has_domain_topic": ("Terms of this topic", "Words that are used in this field."),
    "domain_region": ("Region", "Where it is used, such as Britain."),
    "has_domain_region": ("Terms of this region", "Words that are used in this place."),
    "exemplifies": ("Usage", "The kind of language that it belongs to, such as slang."),
    "is_exemplified_by": ("Terms of this usage", "Words that belong to this kind of language."),
}

_ROLES = "agent patient result instrument location direction source_direction target_direction".split()
_PAIRS = {
    "entails": "is_entailed_by",
    "causes": "is_caused_by",
    "subevent": "is_subevent_of",
    "be_in_state": "state_of",
    "in_manner": "manner_of",
    "classifies": "classified_by",
    "restricts": "restricted_by",
    "role": "involved",
    "metaphor": "has_metaphor",
    "metonym": "has_metonym",
    **{role: f"involved_{role}" for role in _ROLES},
    **{form: f"has_{form}" for form in "feminine masculine young diminutive augmentative".split()},
}
# The other direction of each relation that a wordnet may store one way only. Loaders complete the rest.
REVERSES = {
    **{name: name for name in ("antonym", "similar", "derivation", "attribute", "eq_synonym")},
    "pertainym": "has_pertainym",
    "participle": "has_participle",
    "also": "also_from",
    **_PAIRS,
    **{reverse: name for name, reverse in _PAIRS.items()},
}

_BY_POS: dict[tuple[str, Pos], tuple[str, str]] = {
    ("hypernym", "v"): ("Is a way to", "Hypernyms: more general actions, as speak is to whisper."),
    ("hyponym", "v"): ("Ways to do it", "Troponyms: more specific actions, as whisper is to speak."),
    ("similar", "v"): ("Verb group", "Verb senses of close meaning."),
    ("has_pertainym", "a"): ("Adverbs", "Adverbs that come from this adjective, as quickly is to quick."),
    ("pertainym", "r"): ("Comes from", "The adjective behind this adverb, as quick is to quickly."),
}


def describe_relation(name: str, pos: Pos) -> tuple[str, str]:
    """The label and explanation for a relation that starts at a synset of this part of speech."""
    return _BY_POS.get((name, pos)) or RELATIONS.get(name) or (name.replace("_", " ").capitalize(), "")
