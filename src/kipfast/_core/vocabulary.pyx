"""Remembers each distinct token's reading, so that a known token costs one look-up."""

from libc.stdlib cimport free
from libc.string cimport memcmp, memcpy, memset

from .bits cimport load8, prefetch
from .document cimport ENDS_TOKEN, MAY_END, STARTS_TOKEN, Word, code_at
from .language cimport LINKING, NOUN, NUM
from .memory cimport allocate_table, extend, take
from .normal_forms cimport LONGEST_TOKEN, Analysis, Piece, analyse
from .settings cimport CONTAINED, PHRASE, STOP_WORD, weigh_word
from .statistics cimport levels_of, summarise_word
from .table cimport Found, find, find_layered, hash_word, locate, probe

cdef enum:
    CACHE_LINE = 64
    FIRST_KNOWN_BITS = 10
    FIRST_INTERNER_SLOTS = 256
    MOST_KNOWN = 240_000    # then the vocabulary starts afresh, which bounds its memory
    SPELLING_SIZE = 16

cdef uint64_t NOT_ASCII_BYTES = 0x8080808080808080ULL
cdef Spelling[SPELLING_SIZE + 1] SIZE_MASKS
for mask_size in range(SPELLING_SIZE + 1):
    memset(&SIZE_MASKS[mask_size], 0xFF, mask_size)


cdef int grow_interner(Interner* interner) except -1 nogil:
    cdef uint32_t size = max(4 * (interner.mask + 1), <uint32_t>FIRST_INTERNER_SLOTS)
    cdef uint64_t* slots = <uint64_t*>allocate_table(size * sizeof(uint64_t))
    cdef const Name* names = <const Name*>interner.names.data
    cdef uint32_t number, position
    for number in range(interner.names.size // sizeof(Name)):
        position = names[number].hash & (size - 1)
        while slots[position]:
            position = (position + 1) & (size - 1)
        slots[position] = names[number].hash >> 32 << 32 | (number + 1)
    free(interner.slots)
    interner.slots, interner.mask = slots, size - 1
    return 0


cdef Py_ssize_t intern_string(
    Interner* interner, uint64_t hash, const char* text, size_t size
) except -1 nogil:
    cdef uint32_t position, number, count = interner.names.size // sizeof(Name)
    cdef const Name* name
    if 2 * count >= interner.mask:
        grow_interner(interner)
    position = hash & interner.mask
    while interner.slots[position]:
        if interner.slots[position] >> 32 == hash >> 32:
            number = <uint32_t>interner.slots[position] - 1
            name = <const Name*>interner.names.data + number
            if name.size == size and memcmp(interner.strings.data + name.text, text, size) == 0:
                return number
        position = (position + 1) & interner.mask
    memcpy(extend(&interner.strings, size), text, size)
    (<Name*>extend(&interner.names, sizeof(Name)))[0] = Name(
        hash, interner.strings.size - size, size
    )
    interner.slots[position] = hash >> 32 << 32 | (count + 1)
    return count


cdef void free_interner(Interner* interner) noexcept nogil:
    free(interner.slots)
    free(interner.names.data)
    free(interner.strings.data)


cdef void free_vocabulary(Vocabulary* vocabulary) noexcept nogil:
    free(vocabulary.known_memory)
    free(vocabulary.lemmas.data)
    free(vocabulary.parts.data)
    free_interner(&vocabulary.odd_spellings)
    free_interner(&vocabulary.lemma_names)
    memset(vocabulary, 0, sizeof(Vocabulary))


cdef Py_ssize_t intern_lemma(
    Vocabulary* vocabulary, const Settings* settings, const char* word, size_t size
) except -1 nogil:
    cdef uint64_t hash = hash_word(word, size)
    cdef Py_ssize_t number
    cdef Lemma* lemma
    cdef Found entry
    prefetch(locate(&settings.glossary.base, hash))
    prefetch(locate(&settings.statistics.base, hash))
    number = intern_string(&vocabulary.lemma_names, hash, word, size)
    if <size_t>number < vocabulary.lemmas.size // sizeof(Lemma):
        return number
    lemma = <Lemma*>memset(extend(&vocabulary.lemmas, sizeof(Lemma)), 0, sizeof(Lemma))
    lemma.hash, lemma.size = hash, size
    lemma.text = vocabulary.lemma_names.strings.size - size
    entry = find_layered(&settings.glossary, hash, word, size)
    lemma.entry_flags = entry.slot.flags
    lemma.weight = settings.unknown_weight
    if entry.slot.flags & (PHRASE | CONTAINED):
        lemma.weight = weigh_word(
            entry.slot.flags & PHRASE, entry.record.number, settings.x, settings.y
        )
    lemma.stopped = find(&settings.blocked, hash, word, size).slot.flags & STOP_WORD
    lemma.levels = levels_of(probe(&settings.statistics, hash))
    lemma.summary = summarise_word(lemma.levels)
    return number


cdef inline uint16_t place_in_token(const Analysis* analysis, const Piece* piece) noexcept nogil:
    cdef uint16_t role = STARTS_TOKEN if piece == analysis.pieces else 0
    if piece == analysis.pieces + analysis.reading.word_count - 1:
        return role | ENDS_TOKEN | MAY_END
    return role | MAY_END if piece[1].flags & LINKING and piece.tag in (NOUN, NUM) else role


cdef int read_token(
    Vocabulary* vocabulary, const Document* document, const Settings* settings, Token* token,
    bint shouted,
) except -1 nogil:
    cdef Analysis analysis
    cdef const Piece* piece
    cdef uint32_t lemma
    analyse(&analysis, settings.grammar, &document.text, token.start, token.end, shouted)
    token.reading = analysis.reading
    if analysis.pieces[0].size == 0:
        return 0
    token.reading.words = vocabulary.parts.size // sizeof(Part)
    for piece in analysis.pieces[:token.reading.word_count]:
        lemma = intern_lemma(vocabulary, settings, analysis.keys + piece.text, piece.size)
        if token.reading.word_count == 1:
            token.reading.words = lemma
        else:
            (<Part*>extend(&vocabulary.parts, sizeof(Part)))[0] = Part(
                lemma, place_in_token(&analysis, piece), piece.start, piece.end
            )
    return 0


cdef inline uint32_t home(const Vocabulary* vocabulary, Spelling spelling) noexcept nogil:
    return (
        spelling.low * 0x9E3779B97F4A7C15ULL + spelling.high * 0xBF58476D1CE4E5B9ULL
    ) >> (64 - vocabulary.known_bits)


cdef inline Known* seek(const Vocabulary* vocabulary, Spelling spelling) noexcept nogil:
    """The spelling's entry, or the free one where it belongs."""
    cdef uint32_t position = home(vocabulary, spelling)
    cdef Known* known = vocabulary.known + position
    while (known.spelling.low ^ spelling.low) | (known.spelling.high ^ spelling.high):
        if known.spelling.low == 0:
            break
        position = (position + 1) & ((<uint32_t>1 << vocabulary.known_bits) - 1)
        known = vocabulary.known + position
    return known


cdef int grow_known(Vocabulary* vocabulary) except -1 nogil:
    cdef uint32_t bits = max(vocabulary.known_bits + 3, <uint32_t>FIRST_KNOWN_BITS)
    cdef char* memory
    cdef char* old_memory = vocabulary.known_memory
    cdef const Known* old = vocabulary.known
    cdef size_t i, old_size = <size_t>(old != NULL) << vocabulary.known_bits
    if vocabulary.known_count >= MOST_KNOWN:  # only within one huge document
        bits = vocabulary.known_bits + 1
    memory = <char*>allocate_table((sizeof(Known) << bits) + CACHE_LINE)
    vocabulary.known_memory, vocabulary.known_bits = memory, bits
    vocabulary.known = <Known*>(memory + -<size_t>memory % CACHE_LINE)
    for i in range(old_size):
        if old[i].spelling.low:
            seek(vocabulary, old[i].spelling)[0] = old[i]
    free(old_memory)
    return 0


cdef int number_spelling(
    Vocabulary* vocabulary, const Document* document, const Token* token, bint shouted,
    Spelling* spelling,
) except -1 nogil:
    cdef uint32_t[LONGEST_TOKEN + 1] codes  # all longer tokens read alike, so they may share one
    cdef uint32_t i, length = min(token.end - token.start, <uint32_t>LONGEST_TOKEN + 1)
    cdef const char* text = <const char*>codes
    cdef size_t size = length * sizeof(uint32_t)
    for i in range(length):
        codes[i] = code_at(&document.text, token.start + i)
    spelling.low = 1 + intern_string(&vocabulary.odd_spellings, hash_word(text, size), text, size)
    spelling.high = NOT_ASCII_BYTES + shouted
    return 0


cdef inline int recall(
    Vocabulary* vocabulary, const Document* document, const Settings* settings, Token* token,
    Spelling spelling, bint shouted,
) except -1 nogil:
    cdef Known* known = seek(vocabulary, spelling)
    if known.spelling.low:
        token.reading = known.reading
        return 0
    read_token(vocabulary, document, settings, token, shouted)
    known.spelling, known.reading = spelling, token.reading
    vocabulary.known_count += 1
    if vocabulary.known_count >> (vocabulary.known_bits - 1):
        grow_known(vocabulary)
    return 0


cdef int look_up_tokens(
    Vocabulary* vocabulary, Document* document, const Settings* settings
) except -1 nogil:
    cdef uint32_t i, size, count = document.token_count
    cdef Spelling* spellings = <Spelling*>take(&document.arena, count * sizeof(Spelling))
    cdef Token* tokens = document.tokens
    cdef const uint8_t* bytes
    cdef Spelling spelling, mask
    if vocabulary.known == NULL or vocabulary.known_count >= MOST_KNOWN or vocabulary.unsettled:
        free_vocabulary(vocabulary)
        vocabulary.unsettled = True
        grow_known(vocabulary)
        intern_lemma(vocabulary, settings, b"", 0)
    vocabulary.unsettled = True
    for i in range(count):
        size, bytes = tokens[i].end - tokens[i].start, document.bytes + tokens[i].start
        mask = SIZE_MASKS[min(size, <uint32_t>SPELLING_SIZE)]
        spelling = Spelling(load8(bytes) & mask.low, load8(bytes + 8) & mask.high)
        if (
            (spelling.low | spelling.high) & NOT_ASCII_BYTES
            | (size > SPELLING_SIZE) | (bytes[size - 1] == 0) | (spelling.low == 0)
        ):
            number_spelling(vocabulary, document, tokens + i, False, spellings + i)
            spelling = spellings[i]
        spellings[i] = spelling
        prefetch(vocabulary.known + home(vocabulary, spelling))
    for i in range(count):
        recall(vocabulary, document, settings, tokens + i, spellings[i], False)
        prefetch(<Lemma*>vocabulary.lemmas.data + tokens[i].reading.words)
    vocabulary.unsettled = False
    return 0


cdef int read_as_shouted(
    Vocabulary* vocabulary, const Document* document, const Settings* settings, Token* token
) except -1 nogil:
    cdef Spelling spelling
    vocabulary.unsettled = True
    number_spelling(vocabulary, document, token, True, &spelling)
    recall(vocabulary, document, settings, token, spelling, True)
    vocabulary.unsettled = False
    return 0


cdef int write_key(
    Buffer* output, const Vocabulary* vocabulary, const Document* document, Span span
) except -1 nogil:
    """Append the span's words, signs apart, and return the number of bytes."""
    cdef const Word* word
    cdef size_t before = output.size
    cdef char* target
    for word in document.words[span.first:span.first + span.length]:
        if word.lemma.size:
            target = extend(output, word.lemma.size + 1)
            memcpy(target, lemma_text(vocabulary, word.lemma), word.lemma.size)
            target[word.lemma.size] = c' '
    output.size -= output.size > before
    return output.size - before
