"""What pydantic found wrong with a value, in words for whoever wrote it."""

from pydantic_core import ErrorDetails

_BY_TYPE = {
    "extra_forbidden": "there is no such field",
    "unexpected_keyword_argument": "there is no such field",
    "missing": "this field is required",
    "missing_argument": "this field is required",
    "less_than_equal": "it can be at most {le:,}",
    "less_than": "it must be under {lt:,}",
    "greater_than_equal": "it must be at least {ge:,}",
    "greater_than": "it must be over {gt:,}",
    "string_too_long": "it can have at most {max_length:,} characters",
    "string_too_short": "it is too short",
    "string_pattern_mismatch": "it isn't written in the form that this field takes",
    "too_long": "it can list at most {max_length:,}",
    "too_short": "it must list at least {min_length:,}",
    "literal_error": "it can only be {expected}",
    "enum": "it can only be {expected}",
    "step": "a step needs one of {kinds}",
    "value_error": "{error}",
    "assertion_error": "{error}",
}
_BY_KIND = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "text, in quotes",
    **dict.fromkeys(("list", "tuple", "set", "frozen"), "a list, in square brackets"),
    **dict.fromkeys(("dict", "model", "dataclass"), "a table of fields, in curly brackets"),
}


def in_words(problem: ErrorDetails) -> str:
    """A sentence with no capital and no full stop."""
    if wording := _BY_TYPE.get(problem["type"]):
        return wording.format_map(problem.get("ctx", {})).rstrip(".")
    kind = _BY_KIND.get(problem["type"].partition("_")[0])
    return f"it must be {kind}" if kind else "that isn't a value that it can have"
