"""Form widgets in the site's theme."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.forms.renderers import TemplatesSetting
from django.forms.utils import flatatt
from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe

Widget = Mapping[str, Any]

_INPUTS = {"text", "number", "date", "email", "url", "password", "hidden", "file", "search"}


class Themed(TemplatesSetting):
    """Builds the common widgets in Python: a template for each <option> is ten times slower."""

    def render(self, template_name: str, context: dict[str, Any], request: Any = None) -> Any:
        widget = context.get("widget", {})
        match template_name.removeprefix("django/forms/widgets/").removesuffix(".html"):
            case "select":
                options = "".join(_options(widget))
                return mark_safe(f"<select{_attributes(widget, 'form-select')}>{options}</select>")
            case "checkbox_select" | "radio":
                return mark_safe(f'<div class="ticks">{"".join(_ticks(widget))}</div>')
            case "checkbox":
                return _input(widget, "form-check-input")
            case "textarea":
                attributes = _attributes(widget, "form-control")
                return format_html("<textarea{}>\n{}</textarea>", attributes, widget["value"] or "")
            case name if name in _INPUTS:
                return _input(widget, "form-control")
        return super().render(template_name, context, request)


def _attributes(widget: Widget, style: str, **more: Any) -> str:
    attributes = widget["attrs"]
    styles = f"{style} {attributes.get('class', '')}".strip()
    return flatatt({"name": widget["name"], **more, **attributes, "class": styles})


def _input(widget: Widget, style: str) -> str:
    attributes = _attributes(widget, style, type=widget["type"], value=widget["value"])
    return format_html("<input{}>", attributes)


def _options(widget: Widget) -> Iterator[str]:
    for group, options, _ in widget["optgroups"]:
        if group:
            yield f'<optgroup label="{escape(group)}">'
        for option in options:
            attributes = flatatt(option["attrs"]) if option["attrs"] else ""
            yield f'<option value="{escape(option["value"])}"{attributes}>'
            yield f"{escape(option['label'])}</option>"
        if group:
            yield "</optgroup>"


def _ticks(widget: Widget) -> Iterator[str]:
    for _, options, _ in widget["optgroups"]:
        for option in options:
            box = _input(option, "form-check-input")
            yield f'<label class="tick">{box}{escape(option["label"])}</label>'
