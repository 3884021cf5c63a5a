"""Puts what was sent back into a rendered page, so that no template has to."""

import re
from urllib.parse import unquote, urlsplit

from lxml import html  # type: ignore[import-untyped, unused-ignore]
from lxml.html import HtmlElement, builder  # type: ignore[import-untyped, unused-ignore]

from climcheck.web.forms.sent import OWN_FIELDS, Sent

_NOT_IN_HTML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class FilledPage:
    def __init__(self, content: bytes | memoryview) -> None:
        self._root = html.document_fromstring(bytes(content).decode())
        self._main: HtmlElement = self._root.find(".//main")
        self._form: HtmlElement | None = None

    def fill(self, sent: Sent, keep_hidden: bool = True) -> None:
        """If the form is no longer on the page, its texts are shown to be copied."""
        forms = [each for each in self._root.forms if _posts_to(each, sent.action)]
        if not forms:
            self._show_texts(sent)
            return
        self._form = form = max(forms, key=lambda each: _likeness(each, sent))
        form.set("data-returned", "")
        unused = {name: list(map(_clean, values)) for name, values in sent.fields.items()}
        for field in form.xpath(".//input[@name] | .//textarea[@name] | .//select[@name]"):
            kind = field.get("type", "text")
            if kind == "file":
                _name_files(field, sent.files.get(field.name, []))
            elif kind != "password" and (kind != "hidden" or keep_hidden):
                _fill(field, unused.get(field.name, []))
        _unfold(form)

    def carry(self, name: str, value: str) -> None:
        """Have the filled form send this too."""
        if self._form is not None:
            self._form.append(builder.INPUT(type="hidden", name=name, value=_clean(value)))

    def tell(self, message: str) -> None:
        """Just above the form, and with the focus, since the form may be far down the page."""
        notice = builder.P(_clean(message), role="alert", tabindex="-1", autofocus="")
        notice.set("class", "notice problem")
        if self._form is None or "inline" in self._form.classes or self._form.xpath("ancestor::li"):
            self._main.insert(0, notice)
        else:
            self._form.addprevious(notice)

    def content(self) -> bytes:
        self._main.set("data-refused", "")
        content: bytes = html.tostring(self._root, doctype="<!doctype html>", encoding="utf-8")
        return content

    def _show_texts(self, sent: Sent) -> None:
        texts = [each for values in sent.fields.values() for each in values if each.strip()]
        if texts and sent.page:
            box = builder.TEXTAREA(_clean("\n\n".join(texts)), id="unsent", rows="8", readonly="")
            label = builder.LABEL("What you sent, to copy", builder.FOR("unsent"))
            self._main.append(builder.DIV(builder.CLASS("field"), label, box))


def _posts_to(form: HtmlElement, action: str) -> bool:
    return form.method == "POST" and unquote(urlsplit(form.get("action", "")).path) == action


def _likeness(form: HtmlElement, sent: Sent) -> tuple[int, int]:
    """Several forms may post to one address."""
    named = [each for each in form.inputs if each.name in sent.fields]
    return len({each.name for each in named}), sum(
        each.get("value") in sent.fields[each.name] for each in named
    )


def _fill(field: HtmlElement, values: list[str]) -> None:
    """Takes its value off `values`, which fields of one name share."""
    before = field.value
    if field.tag == "select":
        for option in field.iter("option"):
            _set_flag(option, "selected", option.get("value", option.text) in values)
    elif field.get("type") in ("checkbox", "radio"):
        _set_flag(field, "checked", field.get("value", "on") in values)
    elif values and field.name not in OWN_FIELDS:
        # A browser drops a line break that follows <textarea>.
        lead = "\n" if field.tag == "textarea" and values[0].startswith(("\r", "\n")) else ""
        field.value = lead + values.pop(0).replace("\r\n", "\n")
    if (field.value or "") != (before or ""):
        _unfold(field)


def _name_files(field: HtmlElement, names: list[str]) -> None:
    """No page can choose a file for its reader."""
    if names:
        again = _clean(f"Choose again: {', '.join(names)}")
        field.addnext(builder.P(builder.CLASS("note choose-again"), again))


def _set_flag(element: HtmlElement, flag: str, on: bool) -> None:
    element.attrib.pop(flag, None)
    if on:
        element.set(flag, flag)


def _unfold(element: HtmlElement) -> None:
    for fold in element.iterancestors("details"):
        fold.set("open", "")


def _clean(text: str) -> str:
    return _NOT_IN_HTML.sub(" ", text)
