"""How words that the lexicon lacks are read. The first pattern that fits applies.

PLURALS and SPELLINGS shape keys, which stored glossaries hold: changing them changes the format.
"""

# fmt: off
PLURALS = {
    "ss": "ss", "us": "us", "is": "is", "'s": "'s", "omyces": "omyces", "oides": "oides",
    "omonas": "omonas", "omics": "omics", "ens": "en", "sses": "ss", "shes": "sh", "ches": "ch",
    "xes": "x", "ies": "y", "viruses": "virus", "lyses": "lysis", "eneses": "enesis", "s": "",
}

# British to American, anywhere in a word. No replacement is longer than its pattern.
SPELLINGS = {
    "haem": "hem", "aemi": "emi", "oedem": "edem", "oesoph": "esoph", "oestr": "estr",
    "paed": "ped", "faec": "fec", "gynaec": "gynec", "aesthe": "esthe", "aetio": "etio",
    "foet": "fet", "coeliac": "celiac", "rrhoe": "rrhe", "pnoe": "pne", "palaeo": "paleo",
    "leucocyt": "leukocyt", "sulph": "sulf", "tumour": "tumor", "colour": "color",
    "behaviour": "behavior", "neighbour": "neighbor", "fibre": "fiber", "isation": "ization",
    "ised": "ized", "ising": "izing",
}

# The tag that a suffix gives. A rule can ask for a group by its first suffix: kind[0]=-ous.
SUFFIXES = (
    ("NOUN", "ology ography ectomy otomy plasty pathy scopy therapy metry"),
    ("NOUN", "tion sion ment ness ity ism ance ence"),
    ("NOUN", "itis osis oma emia esis"),
    ("NOUN", "ase ine ide ole one in ol"),
    ("NOUN", "ate"),
    ("ADJ", "ous less ful like"),
    ("ADJ", "able ible ive ory ary"),
    ("ADJ", "ic"),
    ("ADJ", "al ar"),
    ("ADJ", "ant ent oid ian"),
    ("ADV", "ally ously ively ently antly edly arly ably ately ingly"),
    ("VERB", "ize ify izes ifies"),
    ("PARTICIPLE", "ed"),
    ("GERUND", "ing"),
    ("NOUN", "us is um"),
    ("NOUN", "s"),
)
# fmt: on
