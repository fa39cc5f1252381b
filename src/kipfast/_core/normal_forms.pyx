"""A token out of context: its words in normal form, and the tag that it starts with."""

from libc.stdint cimport UINT8_MAX, UINT16_MAX
from libc.string cimport memchr, memcmp, memcpy, memmove

from kipfast._core.bits cimport require
from kipfast._core.document cimport NOT_ASCII, code_at
from kipfast._core.language cimport (
    ACRONYM, ADJ, ALWAYS_ACRONYM, BASE_FORM, CAPITALISED, CODE, COMMA, DIGIT, ED_FORM, FOREIGN,
    GERUND, HAS_DIGIT, HAS_LOWER, HAS_UPPER, HEADING, HYPHEN_ADJ, HYPHEN_ED, HYPHEN_ING,
    HYPHEN_NOUN, HYPHEN_OTHER, ING_FORM, INITIALS, LETTER, LOWER, MARK, MEASURE,
    MEASURING, NOTABLE, NOUN, NUM, NUMBER, ORDINARY, PARTICIPLE, PUNCT, SPARE_PLANES, STOP,
    SUBSTANTIAL, SUSPECT, SYMBOL, TAG_COUNT, UNKNOWN, UPPER, VERB, YEAR, Affix, Affixes, class_of,
    fold_of, pair_chain,
)
from kipfast._core.table cimport Found, find_word, note_of

cdef enum:
    HAS_LETTER = HAS_LOWER | HAS_UPPER
    LONGEST_KNOWN_ACRONYM = 4       # in capitals a longer dictionary word is just that word
    LONGEST_UNKNOWN_ACRONYM = 7
    SHORTEST_STEM = 2
    SHORTEST_PLURAL = 4
    YEAR_DIGITS = 4
    SHORTEST_IN_OTHER_SCRIPT = 4    # bytes
    SHORTEST_LABEL = 3
    LONGEST_LABEL = 17

require(LONGEST_TOKEN <= UINT8_MAX and KEYS_SIZE <= UINT16_MAX, "a Piece holds its offsets")


cdef inline void append(Analysis* analysis, const char* fold) noexcept nogil:
    memcpy(analysis.form + analysis.form_size, fold + 1, LONGEST_FOLD)
    analysis.form_size += fold[0]


cdef inline uint32_t with_character(uint32_t flags, uint8_t character, bint first) noexcept nogil:
    if character == UPPER:
        if first:
            return HAS_UPPER | CAPITALISED
        return (flags | HAS_UPPER | INITIALS) & ~CAPITALISED
    return flags | (HAS_LOWER if character == LOWER else HAS_DIGIT)


cdef inline uint32_t append_small_letters(
    Analysis* analysis, Piece* piece, const Text* text, uint32_t start, uint32_t end
) noexcept nogil:
    """Most of a word is these, which fold to themselves. Returns where they end."""
    cdef char* form = analysis.form + analysis.form_size
    cdef Text source = text[0]
    cdef uint32_t i = start
    while i < end and c'a' <= code_at(&source, i) <= c'z':
        form[i - start] = code_at(&source, i)
        i += 1
    analysis.form_size += i - start
    piece.flags |= HAS_LOWER if i > start else 0
    return i


cdef inline bint is_other_script(const char* word, size_t size) noexcept nogil:
    """Latin letters fold to ASCII, and so do Greek ones. One stray letter shows nothing."""
    cdef size_t i
    for i in range(size):
        if <uint8_t>word[i] < NOT_ASCII:
            return False
    return size >= SHORTEST_IN_OTHER_SCRIPT


cdef int fold(
    Analysis* analysis, const Grammar* grammar, const Text* text, uint32_t start, uint32_t end
) noexcept nogil:
    """Fold the token and cut it into words. Returns their number, or -1 if it is not language."""
    cdef Piece* piece = NULL
    cdef const char* folded
    cdef uint8_t character
    cdef uint32_t i = start
    cdef int count = 0
    cdef bint inside, closed = False
    while i < end:
        character, folded = class_of(grammar, code_at(text, i)), fold_of(grammar, code_at(text, i))
        if character & (LOWER | UPPER | DIGIT):
            if piece == NULL or closed:
                if count == MAX_PHRASE_WORDS:
                    return -1
                piece = analysis.pieces + count
                piece[0] = Piece(analysis.form_size, 0, 0, i - start, 0, 0, 0)
                count += 1
                closed = False
            piece.flags = with_character(piece.flags, character, piece.size == 0)
            inside = True
        elif character == MARK:
            inside, analysis.is_suspect = not closed, True
        elif folded[1] in b"@:" and piece != NULL:
            return -1
        elif folded[1] == c'+' or folded[1] == c'-' and i + 1 == end:
            inside = piece != NULL and piece.end == <uint8_t>(i - start)
            closed = True
        else:
            inside = not closed and folded[1] in b".,&#'"
            closed = not inside
        analysis.is_suspect |= folded[1] in b"<&\\$"
        append(analysis, folded)
        i += 1
        if inside and piece != NULL:
            if not closed:
                i = append_small_letters(analysis, piece, text, i, end)
            piece.size, piece.end = analysis.form_size - piece.text, i - start
    return count


cdef inline bint is_address(const char* form, size_t size) noexcept nogil:
    if size > 4 and memcmp(form, b"www.", 4) == 0:
        return True
    return size > 8 and memcmp(form, b"10.", 3) == 0 and memchr(form, c'/', size) != NULL


cdef inline size_t without_marks(const char* word, size_t size) noexcept nogil:
    """Drop the possessive of "Crohn's-like", the prime of "5'-UTR" and the stop of "E."."""
    if size > 2 and word[size - 2] == c"'" and word[size - 1] == c's':
        return size - 2
    return size - (size > 1 and word[size - 1] in b".'")


cdef const Affix* ending(const Affixes* affixes, const char* word, size_t size) noexcept nogil:
    cdef const Affix* rule = affixes.rules + affixes.chains[<uint8_t>word[size - 1]]
    while rule != affixes.rules:
        if (
            size >= <size_t>rule.pattern_size + SHORTEST_STEM
            and word[size - rule.pattern_size] == rule.pattern[0]
            and memcmp(word + size - rule.pattern_size, rule.pattern, rule.pattern_size) == 0
        ):
            return rule
        rule = affixes.rules + rule.next
    return NULL


cdef inline size_t replace(char* word, size_t size, size_t at, const Affix* rule) noexcept nogil:
    cdef size_t rest = at + rule.pattern_size
    memmove(word + at + rule.replacement_size, word + rest, size - rest)
    memcpy(word + at, rule.replacement, rule.replacement_size)
    return size + rule.replacement_size - rule.pattern_size


cdef size_t respell(const Affixes* spellings, char* word, size_t size) noexcept nogil:
    cdef const Affix* rule
    cdef size_t at = 0
    while at + 1 < size:
        rule = spellings.rules + spellings.chains[pair_chain(word + at)]
        while rule != spellings.rules:
            if at + rule.pattern_size <= size and (
                memcmp(word + at, rule.pattern, rule.pattern_size) == 0
            ):
                size = replace(word, size, at, rule)
            rule = spellings.rules + rule.next
        at += 1
    return size


cdef size_t guess(const Grammar* grammar, Piece* piece, char* word, size_t size) noexcept nogil:
    """Suffixes give an unknown word its tag and its singular."""
    cdef const Affix* rule = ending(&grammar.suffixes, word, size)
    cdef Found singular
    piece.tag = NOUN if rule == NULL else rule.tag
    piece.kind = UNKNOWN if rule == NULL else rule.kind
    if size >= SHORTEST_PLURAL and word[size - 1] == c's' and memchr(word, c'.', size) == NULL:
        rule = ending(&grammar.plurals, word, size)
        if rule != NULL:
            size = replace(word, size, size - rule.pattern_size, rule)
            singular = find_word(&grammar.lexicon, word, size)
            if singular.record != NULL:
                return listed_form(singular, word, size)
    return respell(&grammar.spellings, word, size)


cdef inline size_t listed_form(Found found, char* word, size_t size) noexcept nogil:
    if found.record.note_size == 0:
        return size
    memcpy(word, note_of(found.record), found.record.note_size)
    return found.record.note_size


cdef void read_number(
    const Grammar* grammar, Piece* piece, const char* word, size_t size
) noexcept nogil:
    """Tag a word that has a digit."""
    cdef size_t digits = 0
    while digits < size and (c'0' <= word[digits] <= c'9' or word[digits] in b".,"):
        digits += 1
    piece.tag = NUM
    if digits == YEAR_DIGITS and size <= digits + 1 and not piece.flags & HAS_UPPER and (
        memcmp(word, b"19", 2) == 0 or memcmp(word, b"20", 2) == 0
    ):
        piece.kind = YEAR
        piece.flags |= NOTABLE
    elif not piece.flags & HAS_LETTER:
        piece.kind = NUMBER
    elif digits and piece.flags & HAS_LOWER and (
        find_word(&grammar.lexicon, word + digits, size - digits).slot.flags & MEASURING
    ):
        piece.kind = MEASURE
    else:
        piece.tag, piece.kind = NOUN, CODE


cdef inline bint is_acronym(uint32_t flags, Found found, size_t size, bint shouted) noexcept nogil:
    if not flags & INITIALS:
        return False
    if flags & HAS_LOWER:
        return True
    if found.record == NULL:
        return size <= <size_t>(LONGEST_KNOWN_ACRONYM if shouted else LONGEST_UNKNOWN_ACRONYM)
    if not found.slot.flags & ORDINARY:
        return found.slot.tag == NOUN and size <= LONGEST_UNKNOWN_ACRONYM
    return size <= LONGEST_KNOWN_ACRONYM and not shouted


cdef size_t normalise(
    const Grammar* grammar, Piece* piece, char* word, size_t size, bint shouted, bint small_s
) noexcept nogil:
    """Rewrite a folded word as its normal form, tag its piece, and return its new size."""
    cdef Found found
    cdef bint plural = small_s and size > 2 and piece.flags & HAS_UPPER
    if piece.flags & HAS_LETTER and size > 1:
        piece.flags |= SUBSTANTIAL
    if piece.flags & HAS_DIGIT:
        read_number(grammar, piece, word, size)
        return size - plural
    found = find_word(&grammar.lexicon, word, size)
    if is_acronym(piece.flags, found, size, shouted):
        piece.tag, piece.kind = NOUN, ACRONYM
        piece.flags |= found.slot.flags & HEADING  # AIMS, CASE
        if plural:
            size -= 1
            found = find_word(&grammar.lexicon, word, size)
        piece.flags |= found.slot.flags & ALWAYS_ACRONYM
        # Its key is the word as it stands, so it is an ordinary word's only if that is too.
        if found.record != NULL and found.record.note_size == 0:
            piece.flags |= found.slot.flags & ORDINARY
        return size
    piece.flags &= ~INITIALS
    if found.record != NULL:
        piece.flags |= found.slot.flags
        piece.tag, piece.kind = found.slot.tag, found.slot.category
        return listed_form(found, word, size)
    piece.flags |= FOREIGN if is_other_script(word, size) else 0
    if size == 1:
        piece.tag, piece.kind = NOUN, LETTER
        return size
    return guess(grammar, piece, word, size)


cdef void tag_compound(Analysis* analysis) noexcept nogil:
    cdef Reading* reading = &analysis.reading
    cdef const Piece* first = analysis.pieces
    cdef const Piece* last = first + reading.word_count - 1
    cdef int inflection = last.kind & ING_FORM if last.kind < NUMBER else BASE_FORM
    if not reading.flags & HAS_LETTER:
        reading.tag, reading.kind = NUM, NUMBER
    elif first.tag == NUM and (first[1].flags & MEASURING or last.kind == MEASURE):
        reading.tag, reading.kind = ADJ, MEASURE
    elif last.tag == PARTICIPLE or inflection == ED_FORM:
        reading.tag, reading.kind = ADJ, HYPHEN_ED
    elif last.tag == GERUND or inflection == ING_FORM:
        reading.tag, reading.kind = ADJ, HYPHEN_ING
    elif last.tag == ADJ:
        reading.tag, reading.kind = ADJ, HYPHEN_ADJ
    elif last.tag == NUM or last.kind in (CODE, ACRONYM, LETTER):
        reading.tag, reading.kind = NOUN, CODE
    else:
        reading.tag, reading.kind = NOUN, HYPHEN_NOUN if last.tag in (NOUN, VERB) else HYPHEN_OTHER


cdef bint starts_with_label(
    const Analysis* analysis, const Grammar* grammar, const Text* text, uint32_t start
) noexcept nogil:
    """As "MethodsWe", "METHODSWe" and "Results12" do."""
    cdef uint32_t size, flags = analysis.pieces[0].flags
    cdef uint32_t longest = min(analysis.pieces[0].end, analysis.form_size, <size_t>LONGEST_LABEL)
    cdef uint8_t character
    if not flags & HAS_UPPER or flags & (CAPITALISED | HAS_DIGIT) == CAPITALISED:
        return False
    for size in range(min(longest, <uint32_t>SHORTEST_LABEL)):
        if class_of(grammar, code_at(text, start + size)) == DIGIT:
            return False
    if longest <= LONGEST_UNKNOWN_ACRONYM and not flags & HAS_LOWER:  # which saves 1%
        return False
    for size in range(SHORTEST_LABEL, longest):
        character = class_of(grammar, code_at(text, start + size))
        if character != LOWER and (
            find_word(&grammar.lexicon, analysis.form, size).slot.flags & HEADING
        ):
            return True
        if character == DIGIT:
            break
    return False


cdef inline void read_words(
    Analysis* analysis, const Grammar* grammar, const Text* text, uint32_t start, uint32_t end,
    bint shouted,
) noexcept nogil:
    """A sign that a phrase may run across, such as "/" or "&", has no word, so that it is in
    neither the phrase's key nor its hash. Any other sign has one word, of size 0.
    """
    cdef Reading* reading = &analysis.reading
    cdef Piece* piece
    cdef Found found
    cdef size_t size, used = 0
    cdef int count = -1
    analysis.form_size, analysis.is_suspect = 0, False
    if end - start <= LONGEST_TOKEN:
        count = fold(analysis, grammar, text, start, end)
    reading[0] = Reading(0, SUSPECT, 0, 0, 1, SYMBOL, 0, 0)
    if count < 0 or is_address(analysis.form, analysis.form_size):
        analysis.pieces[0].size = 0
        return
    reading.flags = SUSPECT if analysis.is_suspect or analysis.form[0] == c'-' else 0
    found = find_word(&grammar.rule_words, analysis.form, analysis.form_size)
    if found.record != NULL:
        reading.plane, reading.cue = found.record.number, found.slot.flags
    if count == 0 or analysis.form[0] == c"'":
        found = find_word(&grammar.lexicon, analysis.form, analysis.form_size)
        reading.tag = PUNCT if found.record == NULL else found.slot.tag
        reading.word_count = reading.tag in (PUNCT, COMMA, STOP)
        reading.flags |= NOTABLE if reading.tag in (STOP, PUNCT) else 0
        analysis.pieces[0].size = 0
        return
    for piece in analysis.pieces[:count]:
        size = without_marks(analysis.form + piece.text, piece.size)
        memcpy(analysis.keys + used, analysis.form + piece.text, size)
        piece.text = used
        piece.size = normalise(
            grammar, piece, analysis.keys + used, size, shouted,
            code_at(text, start + piece.end - 1) == c's' and size == piece.size,
        )
        used += piece.size
        reading.flags |= piece.flags
    reading.word_count = count
    if count == 1:
        reading.tag, reading.kind = analysis.pieces[0].tag, analysis.pieces[0].kind
    else:
        reading.flags &= HAS_LETTER | HAS_DIGIT | INITIALS | CAPITALISED | SUSPECT
        reading.flags |= SUBSTANTIAL if reading.flags & HAS_LETTER else 0
        tag_compound(analysis)
    if starts_with_label(analysis, grammar, text, start):
        reading.flags |= SUSPECT
    if found.record != NULL and found.slot.category == reading.tag and reading.kind != ACRONYM:
        reading.tag = found.slot.tag


cdef void analyse(
    Analysis* analysis, const Grammar* grammar, const Text* text, uint32_t start, uint32_t end,
    bint shouted,
) noexcept nogil:
    """The spare planes take turns, so that the tagger's writes seldom wait for one another."""
    cdef Reading* reading = &analysis.reading
    cdef uint16_t spare = TAG_COUNT + (end - start) % (SPARE_PLANES // 2)
    read_words(analysis, grammar, text, start, end, shouted)
    reading.plane = reading.plane or spare
    reading.kind_plane = grammar.kind_planes[reading.kind] or spare + SPARE_PLANES // 2
