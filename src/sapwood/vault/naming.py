"""The shapes of ODE's names."""

import re

PASCAL = r"(?=[A-Za-z0-9]*[a-z]|[A-Z][0-9]*\b)[A-Z][A-Za-z0-9]*"
RAW_PART = r"[A-Za-z0-9]+(?:_[A-Za-z0-9]+)*"
RAW = re.compile("__".join([RAW_PART] * 3))


def pascal(name: str) -> str:
    """A name in PascalCase, without a prefix that only says its kind."""
    words = re.findall(r"[A-Za-z0-9]+", re.sub(r"(?i)^(hub|link|lnk|sat|stg|[hls])_", "", name))
    return "".join(w.title() if w.isupper() else w[0].upper() + w[1:] for w in words)


def is_pascal(name: str) -> bool:
    """Whether each word begins with a capital, and nothing parts the words."""
    return bool(re.fullmatch(PASCAL, name))
