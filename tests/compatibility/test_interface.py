"""A program written against a release keeps working."""

import json

import pytest
from compatibility.interface import list_interface, losses
from compatibility.stored import RELEASES


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda path: path.name)
def test_nothing_that_was_released_is_lost(release):
    released = json.loads((release / "interface.json").read_text())
    assert losses(released, list_interface()) == []


RELEASED = {"GET /a": {"query q": "string", "200": "[]@Old"}, "@Old": {"kind": "=x|=y"}}


@pytest.mark.parametrize(
    ("route", "record", "lost"),
    [
        ({"query more": "string"}, {"kind": "=x|=y|=z", "more": "number"}, None),
        ({}, {}, "200: kind is gone"),
        ({}, {"kind": "=x"}, "200: kind has lost =y"),
        ({"200": "@New"}, {"kind": "=x|=y"}, "200 has lost []@Old"),
        ({"query q": "string|required"}, {"kind": "=x|=y"}, "query q is now required"),
        ({"query more": "required"}, {"kind": "=x|=y"}, "query more is now required"),
    ],
)
def test_losses_are_found_but_additions_and_new_class_names_are_not(route, record, lost):
    today = {"GET /a": {"query q": "string", "200": "[]@New"} | route, "@New": record}
    assert losses(RELEASED, today) == ([f"GET /a: {lost}"] if lost else [])


def test_a_missing_route_is_a_loss():
    assert losses(RELEASED, {}) == ["GET /a is gone"]
