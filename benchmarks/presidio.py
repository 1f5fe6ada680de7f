"""Presidio with en_core_web_lg, if both are installed, kept off the network."""

from collections.abc import Callable
from importlib.util import find_spec

from inglenook.detect.spans import Span

PACKAGES = ("presidio_analyzer", "en_core_web_lg")


def is_installed() -> bool:
    # Asked first, because Presidio would download a model that is missing.
    return all(map(find_spec, PACKAGES))


def load_presidio(*, organisations: bool) -> Callable[[str], list[Span]]:
    """With its default settings, which leave organisations alone unless they are asked for."""
    import tldextract
    from presidio_analyzer import AnalyzerEngine

    # The email recognizer would fetch the list of public suffixes. This uses the packaged copy.
    tldextract.extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)
    analyzer = AnalyzerEngine()
    if organisations:
        settings = analyzer.nlp_engine.ner_model_configuration
        settings.labels_to_ignore = set(settings.labels_to_ignore) - {"ORGANIZATION"}
        for recognizer in analyzer.registry.recognizers:
            if recognizer.name == "SpacyRecognizer":
                recognizer.supported_entities = [*recognizer.supported_entities, "ORGANIZATION"]
    return lambda text: [
        Span(found.start, found.end, found.entity_type) for found in analyzer.analyze(text, "en")
    ]
