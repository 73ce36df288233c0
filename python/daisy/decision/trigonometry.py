"""A sine and cosine whose last bit is the same on every system.

The C library's are not. That bit decides the order of points that are equally far away, such as
those of a ring, so a recording would take another course on Windows than on Linux.
"""

import math
from functools import lru_cache

_BITS = 128
_TAU = 0x6487ED5110B4611A62633145C06E0E689  # in fixed point


@lru_cache(1024)
def cos_and_sin(radians: float) -> tuple[float, float]:
    """Sums their series in integers, so that each is rounded only once."""
    if not 1e-9 < abs(radians) < 1e9:
        return math.cos(radians), math.sin(radians)
    angle = int(math.ldexp(abs(radians), _BITS)) % _TAU
    sums, term, power = [0, 0, 0, 0], 1 << _BITS, 0
    while term:
        sums[power & 3] += term
        power += 1
        term = (term * angle >> _BITS) // power
    cos, sin = math.ldexp(sums[0] - sums[2], -_BITS), math.ldexp(sums[1] - sums[3], -_BITS)
    return cos, sin if radians > 0 else -sin
