"""Where tokens start and end. Offsets are code points, so they index the Python string."""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from .bits cimport load8, lowest_bit
from .document cimport TEXT_PADDING, Token, code_at
from .language cimport DIGIT, LOWER, MARK, NEWLINE, SPACE, UPPER, class_of, sign_of
from .memory cimport rewind, take

cdef enum:
    LONGEST_TEXT = 20_000_000
    NOT_ASCII = 128
    ALPHA = LOWER | UPPER
    ALNUM = ALPHA | DIGIT
    BLANK = SPACE | NEWLINE
    PARAGRAPH_SEPARATOR = 0x2029
    SHORTEST_EPITHET = 3

MAX_CHARACTERS = LONGEST_TEXT


cdef struct Scanner:
    const uint8_t* bytes
    const Text* text
    const Grammar* grammar


cdef Text text_of(object string) except *:
    """A view that stays valid, also without the GIL, for as long as the string lives."""
    if not isinstance(string, str):
        raise TypeError(f"a text must be a str, not {type(string).__name__}")
    if PyUnicode_GET_LENGTH(string) > LONGEST_TEXT:
        raise ValueError(
            f"a text of {len(string):,} characters is over the limit of {MAX_CHARACTERS:,};"
            " split it into documents"
        )
    return Text(PyUnicode_DATA(string), PyUnicode_KIND(string), PyUnicode_GET_LENGTH(string))


cdef int load_text(Document* document, Text text) except -1 nogil:
    """Forget the last document and start on this one."""
    cdef uint8_t* narrow
    cdef const uint16_t* wide = <const uint16_t*>text.data
    cdef size_t i, length = text.length
    rewind(&document.arena)
    narrow = <uint8_t*>take(&document.arena, length + TEXT_PADDING)
    if text.width == 1:
        memcpy(narrow, text.data, length)
    elif text.width == 2:
        for i in range(length):
            narrow[i] = wide[i] if wide[i] < NOT_ASCII else <uint16_t>NOT_ASCII
    else:
        for i in range(length):
            narrow[i] = min(code_at(&text, i), <uint32_t>NOT_ASCII)
    memset(narrow + length, c' ', TEXT_PADDING)
    document.text = text
    document.bytes = narrow
    document.tokens = <Token*>take(&document.arena, (length + 1) * sizeof(Token))
    document.token_count = 0
    document.definition_count = 0
    return 0


cdef inline uint32_t code(const Scanner* scanner, uint32_t i) noexcept nogil:
    return scanner.bytes[i] if scanner.bytes[i] < NOT_ASCII else code_at(scanner.text, i)


cdef inline uint8_t kind(const Scanner* scanner, uint32_t i) noexcept nogil:
    return class_of(scanner.grammar, code(scanner, i))


cdef inline char sign(const Scanner* scanner, uint32_t i) noexcept nogil:
    return sign_of(scanner.grammar, code(scanner, i))


cdef inline uint64_t non_letters(uint64_t eight) noexcept nogil:
    """The top bit of each byte that is not an ASCII letter."""
    cdef uint64_t ones = 0x0101010101010101ULL, tops = ones * NOT_ASCII
    cdef uint64_t lower = (eight | ones * (c'a' - c'A')) & ~tops
    cdef uint64_t from_a = lower + ones * (NOT_ASCII - c'a')
    cdef uint64_t past_z = lower + ones * (NOT_ASCII - c'z' - 1)
    return (~from_a | past_z | eight) & tops


cdef inline uint32_t skip_letters(const uint8_t* bytes, uint32_t i) noexcept nogil:
    cdef uint64_t first, second, use_second
    while True:  # two halves at once: a branch on which one ends the word would often miss
        first, second = non_letters(load8(bytes + i)), non_letters(load8(bytes + i + 8))
        if first | second:
            use_second = -<uint64_t>(first == 0)
            return i + (use_second & 8) + (lowest_bit(first | (second & use_second)) >> 3)
        i += 16


cdef inline bint is_possessive(const Scanner* scanner, uint32_t apostrophe) noexcept nogil:
    if scanner.bytes[apostrophe + 1] not in b"sS" or kind(scanner, apostrophe + 2) & ALNUM:
        return False
    return not (sign(scanner, apostrophe + 2) == c'-' and kind(scanner, apostrophe + 3) & ALNUM)


cdef inline bint is_minus(const Scanner* scanner, uint32_t hyphen) noexcept nogil:
    """The sign of "HER2- tumors", as against the hyphen left hanging in "IL-2- and IL-4-like"."""
    cdef const uint8_t* after = scanner.bytes + hyphen + 1
    if not kind(scanner, hyphen - 1) & (DIGIT | UPPER) or after[0] not in b" /),.;":
        return False
    return memcmp(after, b" and ", 5) and memcmp(after, b" or ", 4) and memcmp(after, b" to ", 4)


cdef inline bint is_genus(const Scanner* scanner, uint32_t start, uint32_t stop) noexcept nogil:
    """The "E." of "E. coli"."""
    cdef uint32_t i
    if stop != start + 1 or kind(scanner, start) != UPPER or not kind(scanner, stop + 1) & BLANK:
        return False
    for i in range(stop + 2, stop + 2 + SHORTEST_EPITHET):
        if kind(scanner, i) != LOWER:
            return False
    return True


cdef inline bint is_address(const Scanner* scanner, uint32_t start, uint32_t i) noexcept nogil:
    """Whether the word before this sign begins a URL, an e-mail address or a DOI."""
    cdef const uint8_t* word = scanner.bytes + start
    if scanner.bytes[i] == c'/':
        return i - start >= 7 and memcmp(word, b"10.", 3) == 0
    if scanner.bytes[i] == c'@':
        return kind(scanner, i + 1) == LOWER
    return memcmp(scanner.bytes + i, b"://", 3) == 0 or memcmp(word, b"www.", 4) == 0


cdef uint32_t address_end(const Scanner* scanner, uint32_t i) noexcept nogil:
    while not kind(scanner, i) & BLANK:
        i += 1
    while scanner.bytes[i - 1] in b".,;:)]":
        i -= 1
    return i


cdef uint32_t word_end(const Scanner* scanner, uint32_t start, uint32_t i) noexcept nogil:
    """Continue a word through digits, accents and the signs that names hold."""
    cdef uint8_t before, after
    cdef char mark
    cdef bint joins
    while True:
        if kind(scanner, i) & (ALNUM | MARK):
            i = skip_letters(scanner.bytes, i + 1)
            continue
        mark = sign(scanner, i)
        before, after = kind(scanner, i - 1), kind(scanner, i + 1)
        if mark in b":./@" and is_address(scanner, start, i):
            return max(i, address_end(scanner, i))
        if mark == c'-':
            joins = after & ALNUM
            if not joins and is_minus(scanner, i):
                return i + 1
        elif mark == c'.':
            if is_genus(scanner, start, i):
                return i + 1
            joins = (
                before & after & (DIGIT | LOWER)
                or before & after & UPPER and not kind(scanner, i + 2) & ALNUM
            )
        elif mark == c',':
            joins = before & after & DIGIT
        elif mark == c"'":
            joins = not is_possessive(scanner, i) and (
                after & ALPHA or sign(scanner, i + 1) == c'-' and kind(scanner, i + 2) & ALNUM
            )
        elif mark == c'+':
            joins = before != LOWER or not after & ALNUM
        elif mark == c'#':
            joins = before == UPPER and i == start + 1
        else:
            joins = mark in b"&_" and after & ALNUM
        if not joins:
            return i
        i += 1


cdef inline uint32_t blank_end(const Scanner* scanner, uint32_t i, int* breaks) noexcept nogil:
    while i < scanner.text.length and kind(scanner, i) & BLANK:
        if kind(scanner, i) == NEWLINE and memcmp(scanner.bytes + i, b"\r\n", 2):
            breaks[0] += 1 + (code(scanner, i) == PARAGRAPH_SEPARATOR)
        i += 1
    return i


cdef int split_tokens(Document* document, const Grammar* grammar) except -1 nogil:
    """A blank line becomes a token too: one of its line breaks."""
    cdef Scanner scanner = Scanner(document.bytes, &document.text, grammar)
    cdef const uint8_t* bytes = document.bytes
    cdef Token* token = document.tokens
    cdef uint32_t start = 0, end, length = document.text.length
    cdef int breaks
    while start < length:
        end = skip_letters(bytes, start)
        if end == start or bytes[end] != c' ':
            if end > start or kind(&scanner, start) & ALNUM:
                end = word_end(&scanner, start, end)
            elif kind(&scanner, start) & BLANK:
                breaks = 0
                start = end = blank_end(&scanner, start, &breaks)
                if breaks < 2 or token == document.tokens or end == length:
                    continue
                while kind(&scanner, end - 1) != NEWLINE:
                    end -= 1
                start = end - 1
            else:
                end += 1 + (sign(&scanner, start) == c"'" and is_possessive(&scanner, start))
        token.start, token.end = start, end
        token += 1
        start = end + (bytes[end] == c' ')
    document.token_count = token - document.tokens
    return 0


def length_of(text):
    """The length of a text that the core accepts; for any other, the error that it would raise."""
    return text_of(text).length
