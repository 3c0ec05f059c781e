"""A file on its way in. It travels with its preview, so the site keeps nothing between steps."""

import base64
from typing import Any

from django import forms

from campaign.errors import Refusal
from repairs import spreadsheets
from repairs.spreadsheets import Choices

PASTED = "Pasted rows"


class ImportForm(forms.Form):
    file = forms.FileField(
        label="A CSV or XLSX file",
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )
    pasted = forms.CharField(
        label="Or rows from a spreadsheet",
        help_text="Copy the row of headings too.",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "wrap": "off", "spellcheck": "false"}),
    )

    def source(self) -> tuple[bytes, str]:
        """The file's content and name."""
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if "carried" in self.data:
            try:
                return base64.b64decode(self.data["carried"]), self.data.get("name", "")
            except ValueError:
                raise Refusal("The file was damaged on its way. Choose it again.") from None
        if bool(file) == bool(pasted.strip()):
            raise Refusal("Choose a file or paste rows, one or the other.")
        if not file:
            return pasted.encode(), PASTED
        spreadsheets.check_size(file.size)
        return file.read(), file.name

    def choices(self, sheets: list[str]) -> Choices:
        """What the preview's controls say. Their names hold a sheet's place, from 0."""
        data: Any = self.data
        kinds, columns, leave_out = {}, dict[str, str](), set()
        for place, sheet in enumerate(sheets):
            kinds[f"{sheet}!"] = kind = data.get(f"kind-{place}", "")
            # A column's choice is for the kind that the sheet was shown as.
            if kind == data.get(f"was-{place}", ""):
                prefix = f"column-{place}-"
                named = (name for name in data if name.startswith(prefix))
                columns |= {f"{sheet}!{name.removeprefix(prefix)}": data[name] for name in named}
            ticked = data.getlist(f"out-{place}")
            if "without_faults" in data:
                ticked += data.getlist(f"faulty-{place}")
            leave_out |= {f"{sheet}!{number}" for number in " ".join(ticked).split()}
        return Choices(kinds, columns, leave_out)


def carried(data: bytes) -> str:
    return base64.b64encode(data).decode()
