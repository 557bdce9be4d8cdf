"""Methods that read the context with a transformer."""

from lexdb.wsd.info import MethodInfo

METHODS = (
    MethodInfo(
        "neural",
        "neural",
        "Reads the context with a small transformer. Accurate and fast, with calibrated confidence.",
        "neural.small:Neural",
        outside_english="multilingual.method:Multilingual",
    ),
    MethodInfo(
        "neural-large",
        "neural",
        "Adds a base-size transformer to neural. The most accurate, and several times slower.",
        "neural.large:NeuralLarge",
    ),
)
