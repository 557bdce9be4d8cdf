"""The closed classes of English words."""

# WordNet lists many of these with an unrelated meaning: "us", "it", "he", "at", "or".
FUNCTION_WORDS = frozenset(
    "a an the this that these those i me my we us our you your he him his she her it its they them their "
    "who whom whose which what when where why how and or nor of at to for with from as than if not n't "
    "ca wo sha ai".split()
)
# These say nothing about a context.
STOP_WORDS = frozenset(
    """a about above after again against all also am an and any are as at be because been before being
    below between both but by can could did do does doing down during each either etc few for from
    further had has have having he her here hers herself him himself his how i if in into is it its
    itself just may me might more most must my myself neither no nor not of off on once one only or
    other our ours ourselves out over own same shall she should so some someone something such than that
    the their theirs them themselves then there these they this those through to too under until up upon
    us very was we were what when where whether which while who whom whose why will with within without
    would you your yours yourself ll re ve""".split()
)
PARTICLES = frozenset(
    "up down off out on in away back over around through apart aside together along".split()
)
PREFIXES = frozenset("re co de un non pre anti semi ex pro sub inter multi mid mis bi e al el".split())
# Before 'd, these mean "had" or "would".
SUBJECTS = frozenset("i you he she it we they who that there what where how why one".split())
# Older grammatical words, as today's English has them.
ARCHAIC = {
    **dict.fromkeys(("thou", "thee", "ye"), "you"),
    **dict.fromkeys(("doth", "doeth"), "does"),
    **dict.fromkeys(("wast", "wert"), "were"),
    **{"thy": "your", "thine": "your", "hath": "has", "hast": "have", "hadst": "had", "dost": "do"},
    **{"didst": "did", "shalt": "shall", "canst": "can", "couldst": "could", "wouldst": "would"},
    **{"shouldst": "should", "saith": "says", "spake": "spoke", "shew": "show", "shewn": "shown"},
    **{"shewed": "showed", "shews": "shows", "o'er": "over", "e'er": "ever", "ne'er": "never"},
}
# These are other words unless "thou" stands beside them.
WITH_THOU = {"art": "are", "wilt": "will"}
