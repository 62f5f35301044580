cdef double forecast(const float* traits) noexcept nogil
cdef double guess_factor(const float* traits) noexcept nogil
