"""Naming the cause of an error that the server reported.

Any field of its report may echo the user's text or the key, even one that looks like a machine
code. So the report only chooses among our own words, and a code is shown only if listed here.
"""

from .errors import AuthFailed, BridgeError, RateLimited, Rejected, ServerFailed, TimedOut
from .payload import Payload

_STATUSES: dict[int, tuple[type[BridgeError], str]] = {
    400: (Rejected, "the request was refused; check the model name and the provider"),
    401: (AuthFailed, "the API key is missing or wrong"),
    402: (RateLimited, "the account has no quota or credit left"),
    403: (AuthFailed, "the API key may not use this model, or access from here is blocked"),
    404: (Rejected, "no such model or path; check the model name, and whether base_url needs /v1"),
    407: (AuthFailed, "the proxy's credentials are missing or wrong"),
    408: (TimedOut, "the server gave up waiting"),
    413: (Rejected, "the request is too large for the model"),
    429: (RateLimited, "too many requests"),
    500: (ServerFailed, "the server failed"),
    503: (ServerFailed, "the server is overloaded or still loading the model"),
    529: (ServerFailed, "the server is overloaded"),
}

# Each code with the status that means the same. These say more than the status they come with.
_PRECISE_CODES = {
    "billing_error": 402,
    "context_length_exceeded": 413,
    "exceed_context_size_error": 413,
    "insufficient_quota": 402,
    "invalid_api_key": 401,
    "model_not_found": 404,
    "request_too_large": 413,
}
# These matter inside a 200 reply, where there is no status to go by.
_BROAD_CODES = {
    "content_filter": 400,
    "unsupported_parameter": 400,
    "unsupported_value": 400,
    "rate_limit_exceeded": 429,
    "api_error": 500,
    "authentication_error": 401,
    "invalid_request_error": 400,
    "not_found_error": 404,
    "overloaded_error": 529,
    "permission_error": 403,
    "rate_limit_error": 429,
    "server_error": 500,
    "timeout_error": 408,
    "unavailable_error": 503,
}
_CODES = _PRECISE_CODES | _BROAD_CODES
# Some servers tell these causes from any other bad request only in prose.
_PHRASES = {"prompt is too long": 413, "maximum context length": 413, "credit balance": 402}


def reports_error(payload: Payload) -> bool:
    return bool(payload.get("error")) or "error" in (payload.get("type"), payload.get("object"))


def status_error(status: int, report: Payload, retry_after: float | None) -> BridgeError:
    """The error for a response whose status is not a success."""
    details = _details(report)
    code = _known_code(details)
    meaning = status
    if 400 <= status < 500:
        meaning = _PRECISE_CODES.get(code, status)
    prose = details.get("message")
    if meaning == 400 and isinstance(prose, str):
        meaning = next((means for phrase, means in _PHRASES.items() if phrase in prose), 400)
    return _error(meaning, f"The remote answered HTTP {status}", code, retry_after)


def reported_error(report: Payload) -> BridgeError:
    """The error for a failure reported inside a successful response."""
    details = _details(report)
    code = _known_code(details)
    number = details.get("code")
    status = number if isinstance(number, int) and 400 <= number < 600 else None
    meaning = _PRECISE_CODES.get(code) or status or _BROAD_CODES.get(code)
    if meaning is None:
        return ServerFailed("The remote reported an error of an unknown kind inside its reply.")
    return _error(meaning, "The remote reported an error inside its reply", code, None)


def _details(report: Payload) -> Payload:
    nested = report.get("error")
    return nested if isinstance(nested, dict) else report


def _known_code(details: Payload) -> str:
    stated = (details.get("code"), details.get("type"))
    return next((code for code in _CODES if code in stated), "")


def _error(meaning: int, opening: str, code: str, retry_after: float | None) -> BridgeError:
    if 300 <= meaning < 400:
        return Rejected(f"{opening}: redirects are not followed; check base_url.")
    kind, cause = _STATUSES.get(meaning) or _STATUSES[500 if meaning >= 500 else 400]
    label = f" ({code})" if code else ""
    wait = f"; it asks for a wait of {retry_after:.0f} s" if retry_after else ""
    error = kind(
        f"{opening}{label}: {cause}{wait}.",
        retryable=meaning in (408, 429) or meaning >= 500,
        retry_after=retry_after,
    )
    if isinstance(error, Rejected):
        error.bad_form = meaning in (400, 422) and code != "content_filter"
    return error
