from libc.stdint cimport uint8_t, uint16_t, uint32_t

# A character, in each of the widths that a str may have.
ctypedef fused code_t:
    uint8_t
    uint16_t
    uint32_t
