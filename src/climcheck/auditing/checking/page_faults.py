"""How a site says that a page is missing, paid for, or closed to programs."""

import re
from typing import Literal
from urllib.parse import urlsplit

from climcheck.auditing.checking.pages import Page
from climcheck.net.http import HttpReply

# "doubtful" is a page that is not the one asked for, and "blocked" is no page at all.
Outcome = Literal["open", "paywalled", "missing", "gone", "doubtful", "blocked"]

NOTICE_LENGTH = 1500  # A page with more text than this is an article, whatever it mentions.
_THING = r"(?:page|file|article|content|document|resource|url|story)"
_IS_MISSING = (
    r"(?:(?:was |is |could |can )?not (?:be )?found|(?:can|could)(?:no|n?['’])t be found"
    r"|(?:does not|doesn['’]t|no longer) exists?|(?:is )?no longer available)"
)
_MISSING_TITLE = re.compile(
    rf"(?:(?:oops|sorry|error|http|404|the|this|that|requested)\W+){{0,5}}"
    rf"(?:404|(?:{_THING} )?{_IS_MISSING}|nothing found|page introuvable|seite nicht gefunden"
    r"|página no encontrada)(?:\W+(?:error|404|page)){0,3}\W*",
    re.IGNORECASE,
)
_MISSING_TEXT = re.compile(
    rf"\b{_THING}(?: (?:that )?you[\w'’ ]{{1,30}}?| requested)? {_IS_MISSING}"
    rf"|\bwe (?:can|could)(?: ?no|n?['’])t (?:seem to )?find (?:the|that|this) {_THING}",
    re.IGNORECASE,
)
_WALL = re.compile(
    r"just a moment(?:\.\.\.|…|$)|attention required|checking (?:your browser|if the site)"
    r"|(?:verify|verifying|confirm|prove) (?:that )?you(?: are|['’]re) (?:a )?(?:human|not a)"
    r"|are you a (?:ro)?bot|captcha|enable (?:javascript|js) and (?:cookies|disable)"
    r"|^access denied|request (?:was )?(?:rejected|blocked|unsuccessful)|unusual traffic"
    r"|client challenge|pardon our interruption|making sure you['’]re not a bot|too many requests"
    r"|before you continue to|cookies (?:are )?(?:turned off|disabled|required)"
    r"|temporarily unavailable|(?:down for|under) maintenance",
    re.IGNORECASE,
)
_WALL_SCRIPT = re.compile(r"_cf_chl|challenge-platform|captcha|_Incapsula_|awswaf", re.IGNORECASE)
_PAYWALL = re.compile(
    r"(?:subscribe|(?:sign|log) ?in|register)(?: now| or \w+)?"
    r" to (?:continue|keep|read|view|access|unlock)"
    r"|(?:purchase|buy|rent) (?:this |the )?(?:article|pdf|access)|(?:for|to) subscribers only"
    r"|only (?:available )?(?:for|to) subscribers|preview of subscription content"
    r"|subscription (?:is )?required|requires a subscription|get full access to this",
    re.IGNORECASE,
)
_LOGIN_PATH = re.compile(r"/(?:log-?in|sign-?in|sso|subscribe|paywall)\b", re.IGNORECASE)
_HOME_PATH = re.compile(r"/?(?:[a-z]{2}(?:-[a-z]{2})?/?)?(?:(?:index|default|home)(?:\.\w+)?/?)?")
_FOR_SALE = re.compile(r"domain (?:name )?(?:is|may be) for sale|buy this domain", re.IGNORECASE)


def judge(url: str, reply: HttpReply, page: Page) -> tuple[Outcome, str]:
    """The outcome of asking for `url`, and its reason."""
    status = reply.status
    is_notice = len(page.text) < NOTICE_LENGTH
    if _is_wall(reply, page):
        return "blocked", "The site turns programs away, or is out of service."
    if status == 410:
        return "gone", "The site says that the page has been removed (410)."
    if status == 404:
        return "missing", "The site has no such page (404)."
    if status == 402 or (status in (401, 403) and _PAYWALL.search(page.text)):
        return "paywalled", f"The site asks for payment ({status})."
    if status not in (200, 203, 206):
        return "blocked", f"The site answered {status}, which does not tell if the page exists."
    if _says_missing(page, is_notice):
        return "missing", "The site sends a “not found” page."
    if is_notice and _FOR_SALE.search(page.text):
        return "doubtful", "The site's domain is for sale."
    if redirected := _redirected(url, reply.url):
        return redirected
    if page.is_marked_paid or (len(page.text) < 10 * NOTICE_LENGTH and _PAYWALL.search(page.text)):
        return "paywalled", "The page exists, and its full text is for subscribers."
    if not reply.body.strip():
        return "blocked", "The site sent an empty page."
    return "open", "The page opens."


def _is_wall(reply: HttpReply, page: Page) -> bool:
    if reply.headers.get("cf-mitigated") or reply.headers.get("x-amzn-waf-action"):
        return True
    if len(page.text) < 100 and reply.status == 200 and any(map(_WALL_SCRIPT.search, page.scripts)):
        return True
    return len(page.text) < NOTICE_LENGTH and any(map(_WALL.search, (page.title, page.text)))


def _says_missing(page: Page, is_notice: bool) -> bool:
    """ "404 ppm" and "Warming signal not found in tree rings" are titles of articles."""
    titles = [*re.split(r" [|–—·:-]+ ", page.title[:300]), page.heading[:300] * is_notice]
    if any(map(_MISSING_TITLE.fullmatch, titles)):
        return True
    is_bare = len(page.text) < NOTICE_LENGTH / 3
    return is_bare and bool(_MISSING_TEXT.search(page.text) or _MISSING_TITLE.fullmatch(page.text))


def _redirected(url: str, landed: str) -> tuple[Outcome, str] | None:
    try:
        asked, got = urlsplit(url), urlsplit(landed)
    except ValueError:
        return None
    if _LOGIN_PATH.search(got.path) and not _LOGIN_PATH.search(asked.path):
        return "paywalled", "The link leads to a login page."
    if got.query or not _HOME_PATH.fullmatch(got.path) or _HOME_PATH.fullmatch(asked.path):
        return None
    if got.netloc.removeprefix("www.") == asked.netloc.lower().removeprefix("www."):
        return "missing", "The link leads to the site's home page instead."
    is_short_link = "/" not in asked.path.strip("/")
    return None if is_short_link else ("doubtful", "The link leads to another site's home page.")
