"""What an engine is set up with, and the parts of it that the Python layer needs too."""


def word_weight(bint stands_alone, uint32_t n, double x, double y):
    return weigh_word(stands_alone, n, x, y) if stands_alone or n else None
