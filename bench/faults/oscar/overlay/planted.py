"""Makes the changes that planted.json lists. bench/faults/planting.ts describes them."""

import json
import re
import time
from contextvars import ContextVar
from pathlib import Path

from django.db import transaction
from django.forms import ModelForm
from django.shortcuts import render
from handler_log import append

CHANGES = Path("planted.json")
current = ContextVar("the change whose effect this request has", default={})


def log(event, change):
    append("planted.log", event, change["id"], round(time.time() * 1000))


def matches(request, address, field=None, value=""):
    if not request.user.is_authenticated or not re.search(address, request.get_full_path()):
        return False
    return field is None or (field in request.POST and re.search(value, request.POST[field]))


def full_clean(form, unchanged=ModelForm.full_clean):
    unchanged(form)
    change = current.get()
    if change.get("effect") == "refuse" and form.is_bound and not form.prefix:
        form.add_error("name", "Enter a valid value.")
    if change.get("effect") == "skip-check" and form.errors.pop(field := change["requests"]["field"], None):
        form.cleaned_data[field] = form.data[field]
        setattr(form.instance, field, form.data[field])
        log("triggered", change)


ModelForm.full_clean = full_clean


def answer(request, get_response, change):
    effect = change.get("effect")
    current.set(change)
    if effect not in (None, "skip-check"):
        log("triggered", change)
    if effect == "crash":
        raise AttributeError("'NoneType' object has no attribute 'pk'")
    if effect == "error-page":
        return render(request, "oscar/500.html")
    if effect != "drop":
        return get_response(request)
    with transaction.atomic():
        response = get_response(request)
        transaction.set_rollback(True)
    return response


def edit(request, response, change):
    if re.search(change["edit"]["page"], request.get_full_path()) and "html" in response.get("Content-Type", ""):
        response.content, count = re.subn(change["edit"]["find"], change["edit"]["put"], response.content.decode())
        if count:
            log("shown", change)


def middleware(get_response):
    def plant(request):
        changes = json.loads(CHANGES.read_text()) if CHANGES.exists() else []
        requested = [change for change in changes if "requests" in change and matches(request, **change["requests"])]
        for change in requested:
            log("requested", change)
        response = answer(request, get_response, next((change for change in requested if "effect" in change), {}))
        for change in changes:
            if "edit" in change:
                edit(request, response, change)
        return response

    return plant
