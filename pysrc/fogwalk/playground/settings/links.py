"""Settings to and from the part of an address after "#", as TensorFlow Playground writes it."""

from collections.abc import Mapping
from urllib.parse import quote

from ...ui.asked import question_in, texts_in, with_question
from ...ui.refusal import Refusal, quoted
from .kinds import as_text
from .parts import NUMBER_PATTERNS
from .schema import (
    DEFAULTS,
    HIDEABLE,
    SETTINGS,
    TABLES,
    Settings,
    defaults_for,
    differences,
    read_setting,
)


def as_texts(settings: Settings) -> dict[str, str]:
    """Every key, and a `_hide` key for each control that is hidden."""
    texts = {key: as_text(settings.at(key)) for key in SETTINGS}
    return texts | {f"{name}_hide": "true" for name in HIDEABLE if name in settings.hidden}


def write_link(settings: Settings) -> str:
    changed = differences(settings, defaults_for(settings.source))
    texts = {k: text for k, text in as_texts(settings).items() if k in changed or k not in SETTINGS}
    if settings.source in TABLES:  # their target decides, unless a problem type was chosen
        texts.pop("problem", None)
    if settings.source == "penguins":
        texts.pop("regDataset", None)
    chosen = settings.chosen_problem
    if settings.source in NUMBER_PATTERNS and not chosen:  # so that it is read back as not chosen
        texts["regDataset"] = settings.source
    if chosen and (settings.source == "table" or chosen == settings.problem):
        texts = {"problem": chosen} | texts
    link = "&".join(f"{key}={quote(text, safe=',')}" for key, text in texts.items())
    return with_question(link, settings.question)


def read_link(link: str) -> tuple[Settings, list[str]]:
    """The settings, and a notice for each value that had to fall back to its default."""
    texts = texts_in(link)
    settings, notices = read_settings(texts)
    chosen = settings.problem if texts.get("problem", "").lower() == settings.problem else ""
    if texts.get("regDataset", "").lower() == settings.source in NUMBER_PATTERNS:
        chosen = chosen if "problem" in settings.hidden else ""  # it was only the way to that data
    return settings._replace(question=question_in(link), chosen_problem=chosen), notices


def read_settings(texts: Mapping[str, str]) -> tuple[Settings, list[str]]:
    values, refusals = {}, {}
    for key in filter(SETTINGS.__contains__, texts):
        try:
            values[key] = read_setting(key, texts[key], name=key)
        except Refusal as refusal:
            refusals[key] = refusal
    settings = defaults_for(DEFAULTS.with_values(**values).source).with_values(**values)
    notices = [f"{why} Using {as_text(settings.at(key))}." for key, why in refusals.items()]
    hides = {name: texts.get(f"{name}_hide", "false").strip().lower() for name in HIDEABLE}
    notices += [
        f"{name}_hide must be true or false, not {quoted(text)}. Using false."
        for name, text in hides.items()
        if text not in ("true", "false")
    ]
    if not settings.features:
        settings = settings._replace(x=True, y=True)
        notices.append("A network needs at least one input. Using x and y.")
    return settings._replace(hidden=frozenset(n for n in hides if hides[n] == "true")), notices
