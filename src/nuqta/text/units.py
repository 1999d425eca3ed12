"""Units of measure, so that 2 km equals 2000 m and a quarter of a century equals 25 years."""

from typing import NamedTuple

from nuqta.text.language import table


class Unit(NamedTuple):
    dimension: str
    size: float


UNITS = {
    "century": Unit("years", 100),
    "decade": Unit("years", 10),
    "year": Unit("years", 1),
    "month": Unit("years", 1 / 12),
    "week": Unit("seconds", 604800),
    "day": Unit("seconds", 86400),
    "h": Unit("seconds", 3600),
    "min": Unit("seconds", 60),
    "s": Unit("seconds", 1),
    "km": Unit("metres", 1000),
    "m": Unit("metres", 1),
    "cm": Unit("metres", 0.01),
    "mm": Unit("metres", 0.001),
    "km2": Unit("square metres", 1e6),
    "m2": Unit("square metres", 1),
    "cm2": Unit("square metres", 1e-4),
    "m3": Unit("cubic metres", 1),
    "cm3": Unit("cubic metres", 1e-6),
    "kg": Unit("grams", 1000),
    "g": Unit("grams", 1),
    "mg": Unit("grams", 0.001),
    "l": Unit("cubic metres", 1e-3),
    "cl": Unit("cubic metres", 1e-5),
    "ml": Unit("cubic metres", 1e-6),
    "°": Unit("degrees", 1),
    "%": Unit("share", 0.01),
    "v": Unit("volts", 1),
    "hz": Unit("hertz", 1),
    "ω": Unit("ohms", 1),
    # In lower case these would be unknowns in a formula, or small words.
    "A": Unit("amperes", 1),
    "J": Unit("joules", 1),
    "N": Unit("newtons", 1),
    "W": Unit("watts", 1),
}

# Words after a unit that make it another: the new dimension, and the power of the unit's size.
QUALIFIERS = {
    "metres": table(
        {
            ("square metres", 2): "^_2 مربع مربعا مربعة carré carrés squared",
            ("cubic metres", 3): "^_3 مكعب مكعبا مكعبة cube cubes cubed",
        }
    ),
    "degrees": table(
        {("degrees", 1): "c celsius centigrade مئوية سيلسيوس", ("fahrenheit", 1): "f fahrenheit فهرنهايت"}
    ),
}
