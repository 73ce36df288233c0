import math

from hypothesis import given
from hypothesis import strategies as st

from daisy.decision.trigonometry import cos_and_sin


@given(st.floats(-1e10, 1e10))
def test_it_is_within_a_bit_of_the_c_library(angle):
    for ours, theirs in zip(cos_and_sin(angle), (math.cos(angle), math.sin(angle)), strict=True):
        assert abs(ours - theirs) <= math.ulp(theirs)


def test_it_is_correctly_rounded_where_the_windows_library_is_not():
    assert cos_and_sin(math.pi / 4)[1].hex() == "0x1.6a09e667f3bccp-1"
    assert cos_and_sin(math.tau * 6 / 10)[0].hex() == "-0x1.9e3779b97f4a9p-1"
