"""A form as it was sent."""

from typing import Self

from pydantic import BaseModel
from starlette.datastructures import FormData

# The macros of forms.html add these. `form_secret` names a field that holds a password.
OWN_FIELDS = ("csrf_token", "form_id", "form_page", "form_secret")


class Sent(BaseModel):
    """Without passwords. `page` is where the form stood, and `files` holds only their names."""

    action: str
    page: str
    fields: dict[str, list[str]]
    files: dict[str, list[str]]

    @classmethod
    def of(cls, action: str, form: FormData) -> Self:
        sent = cls(action=action, page=str(form.get("form_page", "")), fields={}, files={})
        left_out = (*OWN_FIELDS, *form.getlist("form_secret"))
        for name, value in form.multi_items():
            if isinstance(value, str):
                if name not in left_out:
                    sent.fields.setdefault(name, []).append(value)
            elif value.filename:
                sent.files.setdefault(name, []).append(value.filename)
        return sent
