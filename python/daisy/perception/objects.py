"""The sense of noticing objects that are out of their usual state."""

from daisy.perception.registry import SENSES, Sense

OBJECT = SENSES.register(
    Sense(number=4, name="object", wording="notices {subject} ({kind})", is_visual=True)
)
